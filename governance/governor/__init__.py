"""The governor: finds duplicates, settles those that it can, and asks people about the rest."""
