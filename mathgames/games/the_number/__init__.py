"""The Number: secret three-digit bids, where a lower number can knock yours out."""
