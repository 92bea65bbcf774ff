"""The files that earlier releases kept in a data folder, or left out of an archive."""

#: An archive of release 0.2 has no manifest, and this stands in for it.
MANIFEST = b'{"format": 1}'
#: Up to release 0.3, a list named the deck's pictures, and the taught Giants had a folder.
DECK_LIST, TAUGHT_FOLDER = "deck/learnt.json", "taught"
#: The pattern of those files' paths.
DECK_FILES = r"deck/learnt\.json|taught/giant-[\w.-]+\.png"
