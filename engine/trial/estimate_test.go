package trial

import (
	"math"
	"testing"
)

func tally(bins ...Bin) *Tally {
	t := new(Tally)
	for _, bin := range bins {
		for range bin.Count {
			t.add(bin.Value)
		}
	}
	return t
}

func TestEstimates(t *testing.T) {
	mean, _ := tally(Bin{1, 5}, Bin{3, 5}).Mean()
	fractions, _ := tally(Bin{-0.25, 500}, Bin{1e12 + 0.5, 500}).Mean()
	for name, c := range map[string]struct{ got, want Estimate }{
		"a proportion":     {Proportion(81, 263), Estimate{0.3080, 0.2553, 0.3662}},
		"no hits":          {Proportion(0, 20), Estimate{0, 0, 0.1611}},
		"no misses":        {Proportion(20, 20), Estimate{1, 0.8389, 1}},
		"a small sample":   {mean, Estimate{2, 1.2459, 2.7541}},
		"a far mean":       {Estimate{Value: fractions.Value}, Estimate{Value: 5e11 + 0.125}},
		"no pair differs":  {tally(Bin{0, 98}).Difference(), Estimate{0, -0.0277, 0.0277}},
		"few pairs differ": {tally(Bin{0, 94}, Bin{1, 4}).Difference(), Estimate{0.0408, -0.0074, 0.0874}},
	} {
		if max(math.Abs(c.got.Value-c.want.Value), math.Abs(c.got.Low-c.want.Low), math.Abs(c.got.High-c.want.High)) > 2e-4 {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestDifferencesCoverTheTruthWhenFewPairsDiffer(t *testing.T) {
	const samples, pairs = 1000, 300
	for _, p := range []struct{ up, down float64 }{{0.002, 0}, {0.01, 0}, {0.005, 0.005}, {0.2, 0.1}} {
		covered := 0
		for sample := range int64(samples) {
			var changes Tally
			for n := range int64(pairs) {
				switch x := noise(sample*pairs + n + 1); {
				case x < p.up:
					changes.add(1)
				case x < p.up+p.down:
					changes.add(-1)
				default:
					changes.add(0)
				}
			}
			if e := changes.Difference(); e.Low <= p.up-p.down && p.up-p.down <= e.High {
				covered++
			}
		}
		if covered < 930 {
			t.Errorf("%+v: only %d of %d intervals held the truth", p, covered, samples)
		}
	}
}

func TestManyValuesAreGroupedWithoutMovingTheMean(t *testing.T) {
	var many Tally
	for v := range 100_001 {
		many.add(float64(v))
	}
	mean, deviation := many.Mean()
	if len(many.Bins()) > farLimit || many.Band() != 32 || mean.Value != 50_000 || math.Abs(deviation-28868) > 1 {
		t.Errorf("%d bins of %v, mean %v, deviation %v", len(many.Bins()), many.Band(), mean, deviation)
	}
}
