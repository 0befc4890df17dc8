package interp

import (
	"math"
	"strings"
	"testing"

	"mook/lang"
)

func TestATextIsMeasuredAlikeBySimulateAndSolve(t *testing.T) {
	const measure = ` measure if d4 == 1 then "rare" else "common"`
	s := sessionAfter(t, skirmish+"house max_rounds = 1")
	sampled, exact := find[Simulation](t, s, "simulate 4000"+measure), find[Solution](t, s, "solve"+measure)
	for _, spread := range []Spread{sampled.Measures[1], exact.Measures[1]} {
		if c := spread.Chances; len(c) != 2 || c[1].Text != "rare" || math.Abs(c[1].P-0.25) > 0.03 {
			t.Errorf("got %v, want rare a quarter of the time", c)
		}
	}
}

func TestFreshRerollsTheFieldsThatAHouseAdds(t *testing.T) {
	const house = "house h { kind adventurer { luck: int = d4; stamina: int = hp } }\n"
	for _, then := range []string{"", "disable h; enable h"} {
		played := sessionAfter(t, skirmish+house+then)
		for _, s := range []*Session{played, sessionAfter(t, string(played.Save()))} {
			got := find[Simulation](t, s, "simulate 200 fresh measure Carl.luck, Carl.stamina == Carl.max_hp").Measures
			if len(got[1].Chances) != 4 || got[2].Mean.Value != 1 {
				t.Errorf("after %q, got %v", then, got[1:])
			}
		}
	}
}

func TestRefusedExperimentsShowNothing(t *testing.T) {
	for statement, want := range map[string]string{
		"odds d6 rolling 3":                 "rolls none of the table's dice",
		"simulate 5 rolling 3":              "rolls none of the table's dice",
		`save "a.mook" rolling 3`:           "rolls none of the table's dice",
		"compare base":                      "could not be told",
		"odds d20000000":                    "memory limit",
		`simulate 2000 measure "{d100000}"`: "1,000 different",
		"compare wary measure Carl.nerve":   "in the row `base`",
	} {
		shown, err := attempt(t.Context(), sessionAfter(t, skirmish+"enable wary; house base { to_hit = 3 }"), statement)
		if len(shown) > 0 || !strings.Contains(causeOf(err), want) {
			t.Errorf("%s showed %v and gave %v, want only %q", statement, shown, err, want)
		}
	}
}

func TestCheckTrustsAFileThatTheScriptSaves(t *testing.T) {
	script := skirmish + `save party to "p.mook"; remove Carl; use "p.mook"; print Carl.hp`
	if found := New(Options{}).Check(t.Context(), &lang.File{Text: script}); len(found) > 0 {
		t.Error(found)
	}
}
