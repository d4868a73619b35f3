import gc

# Start-up and batches make many objects and few cycles. At the default threshold, rescans take a fifth of their time.
gc.set_threshold(100_000)
