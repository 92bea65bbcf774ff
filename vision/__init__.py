"""From a photo to a reading, in two halves: `perceive` gathers evidence, and `decode` weighs it."""
