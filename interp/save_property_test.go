package interp_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mook/interp"
	"mook/lang"
	"mook/stdlib"
)

// A desk is a session with a folder of its own, and all that it has shown.
type desk struct {
	*interp.Session
	t     testing.TB
	files map[string]string
	shown []string
}

func newDesk(t testing.TB) *desk {
	d := &desk{t: t, files: map[string]string{}}
	d.Session = interp.New(interp.Options{Workers: 1, Host: interp.Host{
		Show: func(r interp.Result) {
			switch r := r.(type) {
			case interp.Warning:
				d.shown = append(d.shown, r.Err.Cause)
			case interp.Print:
				d.shown = append(d.shown, r.Text)
			default:
				d.shown = append(d.shown, addresses.ReplaceAllString(fmt.Sprintf("%+v", r), ""))
			}
		},
		Read: func(path string) ([]byte, error) {
			if text, ok := d.files[path]; ok {
				return []byte(text), nil
			}
			return nil, fs.ErrNotExist
		},
		Write: func(path string, data []byte) error {
			if strings.HasPrefix(path, "full/") {
				return fmt.Errorf("saving %s: %w", path, &fs.PathError{Op: "write", Path: path, Err: errors.New("no space left on device")})
			}
			d.files[path] = string(data)
			return nil
		},
		Export: func(_ string, report interp.Report) error {
			d.shown = append(d.shown, fmt.Sprintf("%+v", report.Story))
			return nil
		},
	}})
	return d
}

var addresses = regexp.MustCompile(`0x[0-9a-f]+`)

// try gives what a script shows, and then the cause of its mistake.
func (d *desk) try(script string) string {
	d.shown = nil
	err := d.Run(d.t.Context(), &lang.File{Name: "typed", Text: script})
	if mistake, ok := errors.AsType[*lang.Error](err); ok {
		d.shown = append(d.shown, "error: "+mistake.Cause)
	} else if err != nil {
		d.t.Fatal(err)
	}
	return strings.Join(d.shown, "\n")
}

func (d *desk) must(script string) string {
	d.t.Helper()
	shown := d.try(script)
	if strings.HasPrefix(shown[strings.LastIndexByte(shown, '\n')+1:], "error: ") {
		d.t.Fatalf("%s\n%s", script, shown)
	}
	return shown
}

// reloaded is a new session from this one's save, which must be tidy and come back byte for byte.
func (d *desk) reloaded() *desk {
	d.t.Helper()
	save, other := string(d.Save()), newDesk(d.t)
	other.must(save)
	sameLines(d.t, "saved again", string(other.Save()), save)
	tidy, _ := lang.Format(&lang.File{Text: save})
	sameLines(d.t, "formatted", tidy, save)
	return other
}

func sameLines(t testing.TB, what, got, want string) {
	t.Helper()
	a, b := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Fatalf("%s, line %d:\n%s\n got: %s\nwant: %s", what, i+1, strings.Join(b[max(0, i-5):i], "\n"), a[i], b[i])
		}
	}
}

// An evening is what might be typed under one rulebook. In a move, P is one of
// the party, F a foe, K the foes' kind, N a new name, and # a small number.
type evening struct {
	kind, field string
	moves       []string
}

var evenings = map[string]evening{
	"warfare": {"mob", `
		adventurer Ann { level: 3, Fighter, Chain, shield, hp: 3d6 + 20 }
		adventurer Round "Round the Wise" { MagicUser, spell: 2d6 + 1, spells: 2, hp: 25 }
		template mob Model { count: 2d6 + 9, Pissant }
		mob Cleric like Model { Chickenshit }
		mob Status { 30, arrives: 2 }`,
		[]string{
			"P attacks F", "P casts #d6 at F", "P moves to Nearby", "P awes F", "F loses #", "F gains #", "F.count += #", "P.leads = [F]",
			"house to_hit = base - 1", "disable to_hit", "enable to_hit", "disable half_down", "enable half_down", "house moxie.Pissant.bonus = #",
			"house elite { table moxie { Elite: 4, 2d6 } }", "F.moxie = Elite", "F.moxie = Joke", "disable elite",
		}},
	"fate": {"horde", `
		hero Ann { Great, aspects: d3 }
		hero Round "Round the Wise" { Good, flanking }
		template horde Model { Fair, bonus: d2 }
		horde Cleric like Model
		villain Status { Good, arrives: 2 }`,
		[]string{"P engages F", "F engages P", "F reinforces", "F regroups", "P.aspects += #", "enable heroic", "disable heroic", "house flanking_bonus = #"}},
	"thugs": {"thugs", `
		hero Ann { av: 14, hp: 3d6 + 40 }
		hero Round "Round the Wise" { av: 13, hp: 50 }
		template thugs Model { count: 2d6 + 6, Aggressive }
		thugs Cleric like Model
		villain Status { arrives: 2 }`,
		[]string{"P attacks F", "F attacks P", "P scores 1# against F", "F defends Status", "F.count += #", "enable old_takedown", "disable old_takedown", "house takedown_margin = #"}},
	"tactical": {"mook", `
		location Cave { cost: 1, dark }
		hero Ann { hp: 3d6 + 30, turns: 2, power: 4 }
		hero Round "Round the Wise" { hp: 40, power: 3 }
		template mook Model { attack: [d3, 4], durability: [9, 9], skills: ["a \"b\" #"] }
		mook Cleric like Model
		mook Status { at: Cave, arrives: 2 }`,
		[]string{"P attacks F", "F strikes P", "F maneuvers to Cave", "P moves to Cave", "F overwhelms Cave", "F lunges P", "P assaults Cave", "foes.pool += #", "house heavy_cost = #"}},
}

var commonMoves = []string{
	"round", "round", "round", "P passes", "F flees", "P heals #", "P takes #", "F.target = P", "P.target = F",
	"K N like Model", "K N like F", "K N { side: rivals }", "side rivals", "remove F", "reset", "reset", "show", "show F",
	`battle "Fight #"; K Cleric like Model`, "end battle won by party", "seed #", "simulate 5 fresh", `export "story.md"`,
	"let best = F", "let best = d6 / 4", "let all_of = [c for c in combatant]", "print best, all_of", "remove best",
	"house lucky { kind combatant { luck: 0.. = d6 } }", "disable lucky", "enable lucky", "F.luck += #", "print F.luck",
	"variant short { max_rounds = # }", "enable short", "disable short",
	"trigger watch on round_end if F.fighting { say \"{F} waits\" }", "disable watch", "enable watch",
	"house trigger tax on round_start { let x = d4 }", "rule bounty = max_rounds", "let max_rounds = #", "print bounty",
}

var slots = regexp.MustCompile(`\b[PFKN]\b|#`)

func (e evening) move(r *rand.Rand) string {
	moves := commonMoves
	if r.IntN(5) < 2 {
		moves = e.moves
	}
	return slots.ReplaceAllStringFunc(moves[r.IntN(len(moves))], func(slot string) string {
		choices := map[string][]string{
			"P": {"Ann", "Round"}, "F": {"Cleric", "Cleric", "Status", "Éowyn"}, "K": {e.kind}, "N": {"Éowyn", "Fighting", "Print"}, "#": {"1", "2", "3", "4"},
		}[slot]
		return choices[r.IntN(len(choices))]
	})
}

// An interrupted session saves and loads, or undoes and redoes, between moves, and must show what a steady one does.
func TestInterruptionsLeaveTheBattleTheSame(t *testing.T) {
	for _, book := range stdlib.Names() {
		for seed := range uint64(4) {
			t.Run(fmt.Sprint(book, seed), func(t *testing.T) {
				r, e := rand.New(rand.NewPCG(seed, uint64(len(book)))), evenings[book]
				steady, interrupted := newDesk(t), newDesk(t)
				moves := []string{fmt.Sprintf("use %s; seed %d%s", book, seed, e.field)}
				for range 50 {
					moves = append(moves, e.move(r))
				}
				moves = append(moves, "house max_rounds = 30", "resolve", "show", "reset", "resolve", "show")
				defer func() {
					if t.Failed() {
						t.Log(strings.Join(moves, "\n"))
					}
				}()
				sameLines(t, "the field", interrupted.must(moves[0]), steady.must(moves[0]))
				for _, move := range moves[1:] {
					interrupted = interrupt(interrupted, r)
					sameLines(t, move, interrupted.try(move), steady.try(move))
					sameLines(t, "the state after "+move, presentOf(interrupted), presentOf(steady))
				}
			})
		}
	}
}

func interrupt(d *desk, r *rand.Rand) *desk {
	switch r.IntN(10) {
	case 0:
		return d.reloaded()
	case 1:
		d.must(`save "s.mook"; battle; seed 99; load "s.mook"`)
	case 2, 3:
		undone := strings.Count(d.must(strings.Repeat("undo\n", 1+r.IntN(4))), "Undid")
		d.must(strings.Repeat("redo\n", undone))
	}
	return d
}

// presentOf is a save less its checksum and its opening, whose rules may be spelled in more than one way.
func presentOf(d *desk) string {
	present, _, _ := strings.Cut(string(d.Save()), "\n  opening {")
	return strings.Join(slices.Delete(strings.Split(present, "\n"), 3, 4), "\n")
}

// Whatever is done to a save's lines, it is refused, or else gives a session that plays and saves.
func TestMangledSavesAreRefusedOrSound(t *testing.T) {
	r, d := rand.New(rand.NewPCG(1, 2)), newDesk(t)
	d.must("seed 1" + evenings["warfare"].field + `
		let all_of = [Ann, Round]; mob Gone; rule left = Gone.count; round; remove Gone
		house lucky { kind mob { luck: 0.. = d6 } }; disable lucky; house kind adventurer { fame = d4 }; Cleric loses 1`)
	lines := slices.Collect(strings.Lines(checksumLine.ReplaceAllString(string(d.Save()), "")))
	loaded := 0
	for range 100 {
		mangled, i, j := slices.Clone(lines), r.IntN(len(lines)), r.IntN(len(lines))
		switch name, _, isEntry := strings.Cut(lines[i], ":"); {
		case r.IntN(3) == 0:
			mangled[i] = ""
		case isEntry && r.IntN(2) == 0:
			mangled[i] = name + ":" + lines[j][strings.IndexByte(lines[j], ':')+1:]
		default:
			mangled[i], mangled[j] = lines[j], lines[i]
		}
		if other := newDesk(t); other.try(strings.Join(mangled, "")) == "" {
			for _, move := range []string{"round", "enable lucky", "reset", "mob New like Model", "simulate 2 fresh", "show"} {
				other.try(move)
			}
			newDesk(t).must(string(other.Save()))
			loaded++
		}
	}
	if loaded < 10 || loaded > 90 {
		t.Errorf("%d of 100 loaded, so one half of this test is hardly tried", loaded)
	}
}
