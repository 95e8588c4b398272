#include "clay/site/deposit.h"

#include "clay/site/hold.h"

enum { MOST_TRIALS = 12 };

ledger site_ledger(site *s) {
    if (site_is_masked(s)) {
        site_each(s, 0, hold_settle_weights, NULL);
    }
    tally sum = {0};
    site_each(s, 0, KERNEL_FOR(s->grid->context, tally_ledger), &sum);
    return (ledger){sum.mass, (double)sum.area / TALLY_WEIGHT_UNIT,
                    (double)sum.peak / TALLY_WEIGHT_UNIT};
}

static int64_t lift_by(site *s, double lift, bool keep) {
    tally sum = {.lift = (float)lift, .keep = keep};
    site_each(s, 0, KERNEL_FOR(s->grid->context, tally_lift), &sum);
    return sum.mass;
}

// One unit to each cell that can take it, which moves the surface by a 4096th of a cell.
static int64_t hand_out_in_brick(work_brick *b, int64_t owed) {
    int step = owed > 0 ? -1 : 1;
    for (uint64_t rows = b->weighted_rows; rows && owed; rows &= rows - 1) {
        int first = __builtin_ctzll(rows) * BRICK_SIDE;
        for (int cell = first; cell < first + BRICK_SIDE && owed; cell++) {
            int value = b->cells[cell] + step;
            if (b->weight[cell] > 0 && value >= b->floor[cell] &&
                cell_mass(value) != cell_mass(b->cells[cell])) {
                b->cells[cell] = (int16_t)value;
                owed += step;
            }
        }
    }
    return owed;
}

static int64_t hand_out(site *s, int64_t owed) {
    for (size_t i = 0; i < s->work_count && owed; i++) {
        owed = hand_out_in_brick(s->work.items[i], owed);
    }
    return owed;
}

int64_t site_deposit(site *s, ledger account, double most_lift) {
    if (account.owed == 0 || account.area <= 0) {
        return account.owed;
    }
    // The gain rises with the lift, and almost linearly, so the secant method needs few trials.
    double limit = most_lift * CELL_UNIT / account.peak;
    double owed = (double)account.owed;
    double lift = 0;
    double gained = 0;
    double slope = account.area;
    for (int trial = 0; trial < MOST_TRIALS && fabs(owed - gained) > account.area / 2; trial++) {
        double next = fmin(fmax(lift + (owed - gained) / slope, -limit), limit);
        if (next == lift) {
            return account.owed - lift_by(s, lift, true);
        }
        double next_gained = (double)lift_by(s, next, false);
        slope = fmax((next_gained - gained) / (next - lift), account.area / 4);
        lift = next;
        gained = next_gained;
    }
    return hand_out(s, account.owed - lift_by(s, lift, true));
}
