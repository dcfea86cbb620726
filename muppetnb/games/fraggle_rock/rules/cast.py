"""The five Fraggles."""

FRAGGLE_NAMES = {"gobo": "Gobo", "mokey": "Mokey", "wembley": "Wembley", "boober": "Boober", "red": "Red"}
