package dice

import (
	"slices"
	"strconv"
	"strings"
)

// Die is one die. With nil Faces it is numbered 1 to Sides; otherwise Sides is
// len(Faces), and a value listed twice is twice as likely.
type Die struct {
	Sides int64
	Faces []int64
}

// Source supplies dice, one at a time.
type Source interface {
	// Roll gives the value on the face that comes up.
	Roll(Die) (int64, error)
}

// Has reports whether the die can show a value.
func (d Die) Has(face int64) bool {
	if d.Faces == nil {
		return 1 <= face && face <= d.Sides
	}
	return slices.Contains(d.Faces, face)
}

// String spells the die as a script would: d6, dF or d[0, 0, 1, 2].
func (d Die) String() string {
	switch {
	case d.Faces == nil:
		return "d" + operand(d.Sides)
	case slices.Equal(d.Faces, []int64{-1, 0, 1}):
		return "dF"
	}
	faces := make([]string, len(d.Faces))
	for i, face := range d.Faces {
		faces[i] = strconv.FormatInt(face, 10)
	}
	return "d[" + strings.Join(faces, ", ") + "]"
}

// face is the value on side i, counted from 0.
func (d Die) face(i int64) int64 {
	if d.Faces == nil {
		return i + 1
	}
	return d.Faces[i]
}

// bounds gives the lowest and highest values.
func (d Die) bounds() (low, high int64) {
	if d.Faces == nil {
		return 1, d.Sides
	}
	return slices.Min(d.Faces), slices.Max(d.Faces)
}

// passing counts the sides whose value passes t.
func (d Die) passing(t Test) (sides int64) {
	if d.Faces == nil {
		return t.count(1, d.Sides)
	}
	for _, face := range d.Faces {
		if t.passes(face) {
			sides++
		}
	}
	return sides
}

// operand spells a number inside dice notation, where a minus sign needs brackets.
func operand(n int64) string {
	if n < 0 {
		return "(" + strconv.FormatInt(n, 10) + ")"
	}
	return strconv.FormatInt(n, 10)
}
