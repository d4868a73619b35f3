"""What the worker learns from people's answers: records, copying, ranks and offers of rules."""
