// How far the clay lets a hand sink in a given time: it flows under any pressure past its yield.
#pragma once

#include "clay/knead/knead.h"
#include "hand/messages.h"

/// A tool for each bone, and a plate between each two of the palm's and of the wrist's, or their
/// prints would be ribbed.
enum { HAND_TOOLS = BONES + PALM_BONES };

/// Fills in the tools, and returns how far the deepest sinks, in millimetres. The proxy
/// starts in the hand's reported pose. Unless it `may_mark`, its bones only keep clay out.
double sinking_find(proxy *touch, const hand_report *hand, bool may_mark, double fluidity,
                    double seconds, knead_tool tools[HAND_TOOLS]);
