"""The human study: blinded tasks to rate, and the ratings that come back."""
