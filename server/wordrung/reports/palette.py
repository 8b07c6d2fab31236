"""The colour of each level, on a light and on a dark ground.

The hues are Okabe and Ito's, which stay apart under the common kinds of colour blindness; their
lightness is set for a contrast of 4.5 or more with white, and with near black.
"""

from evp_index.levels import Level

ON_LIGHT = dict(
    zip(Level, ("#5c6570", "#00785a", "#0b66c2", "#9a6200", "#c23b00", "#a02c94"), strict=True)
)
ON_DARK = dict(
    zip(Level, ("#a3adb8", "#3fcfa4", "#62b4ff", "#f0d042", "#ff8a50", "#f08ae0"), strict=True)
)
UNDERLINES = dict(zip(Level, ("none", "none", "none", "solid", "dashed", "double"), strict=True))
"""A second signal, so that colour is never the only one."""
