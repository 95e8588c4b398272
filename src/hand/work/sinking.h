// How far the clay lets a hand sink in a given time: it flows under any pressure past its yield.
#pragma once

#include "clay/knead/knead.h"
#include "hand/messages.h"

/// Fills in a tool for each bone, and returns how far the deepest sinks, in millimetres. The proxy
/// starts in the hand's reported pose. Unless it `may_mark`, its bones only keep clay out.
double sinking_find(proxy *touch, const hand_report *hand, bool may_mark, double fluidity,
                    double seconds, knead_tool tools[BONES]);
