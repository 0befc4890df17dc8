package dice

import "math/bits"

// Rand is the SplitMix64 generator. Its whole position is one word, so it is
// saved, restored and forked by copying.
type Rand struct{ State uint64 }

// gamma is SplitMix64's step: 2^64 divided by the golden ratio.
const gamma = 0x9e3779b97f4a7c15

// NewRand returns the generator for a seed.
func NewRand(seed int64) Rand { return Rand{uint64(seed)} }

// Fork returns an independent stream that depends only on r's position and key.
func (r Rand) Fork(key uint64) Rand {
	return Rand{mix(mix(r.State+gamma) + (key+1)*gamma)}
}

// Face rolls a die numbered 1 to sides. It always takes exactly one draw, which
// keeps paired trials in step; the price is a bias below 2^-34.
func (r *Rand) Face(sides int64) int64 {
	r.State += gamma
	high, _ := bits.Mul64(mix(r.State), uint64(sides))
	return int64(high) + 1
}

// Roll rolls one die. It never fails.
func (r *Rand) Roll(d Die) (int64, error) { return d.face(r.Face(d.Sides) - 1), nil }

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
