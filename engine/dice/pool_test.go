package dice

import (
	"errors"
	"math"
	"strings"
	"testing"
)

var (
	d6   = Die{Sides: 6}
	fate = Die{Sides: 3, Faces: []int64{-1, 0, 1}}
)

var errNoFaces = errors.New("out of faces")

// supplied is a source that gives listed faces.
type supplied []int64

func (s *supplied) Roll(Die) (int64, error) {
	if len(*s) == 0 {
		return 0, errNoFaces
	}
	face := (*s)[0]
	*s = (*s)[1:]
	return face, nil
}

func TestRoll(t *testing.T) {
	for _, c := range []struct {
		text  string
		pool  Pool
		faces supplied
		want  int64
	}{
		{"0d6", Pool{Die: d6}, nil, 0},
		{"3dF", Pool{Count: 3, Die: fate}, supplied{-1, 0, -1}, -2},
		{"d[0, 0, 2]", Pool{Count: 1, Die: Die{3, []int64{0, 0, 2}}}, supplied{2}, 2},
		{"2d6!", Pool{Count: 2, Die: d6, Explode: true}, supplied{6, 6, 1, 2}, 15},
		{"2d6!kh1", Pool{Count: 2, Die: d6, Explode: true, Keep: Keep{KeepHighest, 1}}, supplied{6, 2, 5}, 8},
		{"3d6kl2", Pool{Count: 3, Die: d6, Keep: Keep{KeepLowest, 2}}, supplied{4, 6, 1}, 5},
		{"3d6dl1", Pool{Count: 3, Die: d6, Keep: Keep{DropLowest, 1}}, supplied{4, 6, 1}, 10},
		{"2d6dh5", Pool{Count: 2, Die: d6, Keep: Keep{DropHighest, 5}}, supplied{4, 6}, 0},
		{"2d6kh5", Pool{Count: 2, Die: d6, Keep: Keep{KeepHighest, 5}}, supplied{4, 6}, 10},
		{"2d6ro<3", Pool{Count: 2, Die: d6, Reroll: Test{Less, 3}, RerollOnce: true}, supplied{2, 1, 3}, 4},
		{"d6rr1!", Pool{Count: 1, Die: d6, Reroll: Test{Equal, 1}, Explode: true}, supplied{1, 1, 6, 1}, 7},
		{"dFrr(-1)", Pool{Count: 1, Die: fate, Reroll: Test{Equal, -1}}, supplied{-1, 1}, 1},
		{"3d6cs>=5", Pool{Count: 3, Die: d6, Success: Test{AtLeast, 5}}, supplied{5, 4, 6}, 2},
	} {
		if got := c.pool.String(); got != c.text {
			t.Errorf("%s is spelled %s", c.text, got)
		}
		faces := int64(len(c.faces))
		got, rolled, err := c.pool.Roll(&c.faces, new([]int64))
		if err = errors.Join(err, c.pool.Validate()); err != nil || got != c.want || rolled != faces {
			t.Errorf("%s = %d from %d dice (%v), want %d from %d", c.text, got, rolled, err, c.want, faces)
		}
	}
}

func TestValidate(t *testing.T) {
	for want, pool := range map[string]Pool{
		"at least one face":    {Count: 1},
		"cannot roll -1 dice":  {Count: -1, Die: d6},
		"1,000,000 dice":       {Count: maxDice + 1, Die: d6},
		"1,000,000,000 faces":  {Count: 1, Die: Die{Sides: maxSides + 1}},
		"keep or drop -1":      {Count: 1, Die: d6, Keep: Keep{KeepHighest, -1}},
		"never stop exploding": {Count: 1, Die: Die{Sides: 1}, Explode: true},
		"never stop rerolling": {Count: 1, Die: d6, Reroll: Test{Less, math.MaxInt64}},
		"overflow":             {Count: 2, Die: Die{1, []int64{math.MaxInt64}}},
	} {
		if err := pool.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", pool, err, want)
		}
	}
}

func TestRerollsCountTowardTheLimit(t *testing.T) {
	pool := Pool{Count: 1, Die: Die{Sides: maxSides}, Reroll: Test{More, 1}}
	if _, _, err := pool.Roll(new(Rand), nil); err != errTooManyDice {
		t.Errorf("got %v", err)
	}
}

func TestRollDoesNotAllocate(t *testing.T) {
	pool := Pool{Count: 40, Die: d6, Explode: true, Keep: Keep{KeepHighest, 3}}
	src, scratch := new(Rand), new([]int64)
	if n := testing.AllocsPerRun(10, func() { pool.Roll(src, scratch) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
