#include "sweep/axes.h"

#include "sweep/crossovers.h"

/* Figures that span more than this factor would hide the smaller ones on an even scale. */
static const double WIDE_SPAN = 30;

/* The least of 1, 2, 4, 6 and 8 times a power of ten that reaches the value. Its quarters are
 * round too. */
static double round_up(double value)
{
    double power = pow(10, floor(log10(value))), digit = ceil(value / power);
    return power * (digit == 1 ? 1 : 2 * ceil(digit / 2));
}

static struct axis fit_figures(double low, double high, const struct axis *x)
{
    /* Beside an even scale, a logarithmic one would bend straight lines. */
    if (!x->is_logarithmic || low <= 0 || high / low <= WIDE_SPAN)
        return (struct axis){0, round_up(fmax(high, 1e-6)), false};
    return (struct axis){exp2(floor(log2(low))), exp2(ceil(log2(high))), true};
}

/* Logarithmic where most values crowd the low end. */
static struct axis fit_parameter(const struct series *series)
{
    double low = (double)series->points[0].x, high = (double)series->points[series->count - 1].x;
    size_t middle = (series->count - 1) / 2;
    return (struct axis){low, high,
                         low > 0 && (double)series->points[middle].x - low < (high - low) / 4 &&
                             series->count > 2};
}

bool axes_fit(const struct sweep *sweep, struct axes *axes)
{
    double low = NAN, high = NAN;
    for (size_t i = 0; i < sweep->count; i++)
        for (size_t j = 0; j < sweep->series[i].count; j++) {
            low = fmin(low, sweep->series[i].points[j].value);
            high = fmax(high, sweep->series[i].points[j].value);
        }
    if (isnan(low) || sweep->count > MAX_LINES)
        return false;
    axes->x = fit_parameter(&sweep->series[0]);
    axes->y = fit_figures(low, high, &axes->x);
    return true;
}

double axis_share(const struct axis *axis, double value)
{
    if (axis->high <= axis->low)
        return 0.5;
    double share = axis->is_logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                        : (value - axis->low) / (axis->high - axis->low);
    return fmin(fmax(share, 0), 1);
}

double axis_value(const struct axis *axis, double share)
{
    return axis->is_logarithmic ? axis->low * pow(axis->high / axis->low, share)
                                : axis->low + share * (axis->high - axis->low);
}

char *axis_label(double value)
{
    return xasprintf(value < 100 ? "%.3g" : "%.0f", value);
}
