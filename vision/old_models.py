"""What still serves of a fine-tuned model folder that an earlier release made."""

#: The oldest format in which each network can be run. An older one gives way to the shipped one.
RUNS_SINCE = {"detector": 1, "aligner": 1, "reader": 2, "stack": 3}

_RETIRED_WITH_FORMAT_2 = {
    *("like_table", "numbered_if_stacked", "stacks_squared", "sleeve_rim", "facing_neither"),
    *(f"{what}_trust" for what in ("sleeved", "facing_both")),
    *(f"{habit}{view}_trust" for habit in ("fanned", "dropped") for view in ("", "_wide", "_floor")),
}
_RETIRED_WITH_FORMAT_3 = {"hint", "unowned_trust"}
#: By format, the weights of decoding that a file may hold, and that are no longer used.
RETIRED = {2: _RETIRED_WITH_FORMAT_2 | _RETIRED_WITH_FORMAT_3, 3: _RETIRED_WITH_FORMAT_3}
