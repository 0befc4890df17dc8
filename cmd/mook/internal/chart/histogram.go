package chart

import (
	"math"
	"slices"

	"mook/interp"
)

const (
	oddsRows    = 40    // enough for 2d20
	measureRows = 16    // a forecast has several histograms to fit on a screen
	thinTail    = 0.001 // what an overlong histogram folds into its first and last rows
)

// A bar is one row of a histogram.
type bar struct {
	label string
	p     float64
}

// bars fits a spread into about so many rows: first by folding its thin tails,
// and then by grouping what is left in round steps.
func bars(spread interp.Spread, rows int) []bar {
	chances := spread.Chances
	if spread.Scale != interp.Numeric || len(chances) <= rows {
		return oneEach(chances)
	}
	first, last := 0, len(chances)-1
	var below, above float64
	for ; first < last && below+chances[first].P < thinTail; first++ {
		below += chances[first].P
	}
	for ; first < last && above+chances[last].P < thinTail; last-- {
		above += chances[last].P
	}
	body := chances[first : last+1]
	all := oneEach(body)
	if len(body) > rows {
		all = grouped(body, rows)
	}
	if first > 0 {
		all = slices.Insert(all, 0, bar{"less", below})
	}
	if last < len(chances)-1 {
		all = append(all, bar{"more", above})
	}
	return all
}

func oneEach(chances []interp.Chance) []bar {
	all := make([]bar, len(chances))
	for i, c := range chances {
		all[i] = bar{c.Text, c.P}
	}
	return all
}

// grouped labels each step by the least and greatest values in it.
func grouped(chances []interp.Chance, rows int) (all []bar) {
	origin := 0.0
	if chances[0].Number == 1 {
		origin = 1 // a die reads best as 1..5, 6..10
	}
	step := RoundStep((chances[len(chances)-1].Number - chances[0].Number) / float64(rows))
	group := func(c interp.Chance) float64 { return math.Floor((c.Number-origin)/step + 1e-9) }
	for len(chances) > 0 {
		n, p := 0, 0.0
		for ; n < len(chances) && (n == 0 || group(chances[n]) == group(chances[0])); n++ {
			p += chances[n].P
		}
		label := chances[0].Text
		if n > 1 {
			label += ".." + chances[n-1].Text
		}
		all, chances = append(all, bar{label, p}), chances[n:]
	}
	return all
}

// RoundStep is the least of 1, 2, 5, 10, 20… or 0.5, 0.2… that is no less than x.
func RoundStep(x float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, times := range []float64{1, 2, 5} {
		if times*unit >= x {
			return times * unit
		}
	}
	return 10 * unit
}

// quantile is the least value that has the given share at or below it.
func quantile(chances []interp.Chance, share float64) string {
	for _, c := range chances {
		if share -= c.P; share < 1e-12 {
			return c.Text
		}
	}
	return chances[len(chances)-1].Text
}
