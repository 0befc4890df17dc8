package interp

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mook/interp/internal/scriptgen"
	"mook/lang"
)

// runWhole runs a statement, and holds a failed one to having changed nothing.
func runWhole(t *testing.T, s *Session, file *lang.File) error {
	t.Helper()
	if err := s.ready(); err != nil {
		t.Fatal(err)
	}
	before, steps := s.capture(), len(s.history.undo)
	err := s.Run(t.Context(), file)
	if err == nil {
		return nil
	}
	if mistake, ok := errors.AsType[*lang.Error](err); !ok || mistake.At.File == nil {
		t.Fatalf("%q gives an error with no position: %v", file.Text, err)
	}
	if after := s.capture(); after.differs(before) || after.story != before.story || after.opening != before.opening || len(s.history.undo) != steps {
		t.Fatalf("%q failed with %v, but changed something", file.Text, err)
	}
	return err
}

func playGenerated(t *testing.T, seed uint64) {
	script := scriptgen.New(seed)
	whole := script.Setup + strings.Join(script.Play, "\n")
	s := New(Options{Seed: new(int64(seed)), MaxSteps: 200_000, MaxMemory: 1 << 20, Workers: 1})
	for _, err := range s.Check(t.Context(), &lang.File{Name: "play.mook", Text: whole}) {
		if !err.Warning {
			t.Fatalf("seed %d: a false alarm: %s\n%s", seed, err.Render(lang.Paint{}), whole)
		}
	}
	if err := s.Run(t.Context(), &lang.File{Name: "setup.mook", Text: shortened(script.Setup)}); err != nil {
		t.Fatalf("seed %d: %v\n%s", seed, err, script.Setup)
	}
	for _, stmt := range script.Play {
		_ = runWhole(t, s, &lang.File{Name: "play.mook", Text: stmt}) // it may fail, so long as it changes nothing
	}
}

func TestGeneratedScripts(t *testing.T) {
	for seed := range uint64(16) {
		playGenerated(t, seed)
	}
}

func TestGeneratedRulesOptimise(t *testing.T) {
	for seed := range uint64(24) {
		sameBattles(t, shortened(scriptgen.New(seed).Setup))
	}
}

// shortened keeps a stalemate from taking a thousand rounds.
func shortened(setup string) string { return setup + "house max_rounds = 12\n" }

func FuzzGeneratedScripts(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(func(t *testing.T, seed uint64) {
		playGenerated(t, seed)
		sameBattles(t, shortened(scriptgen.New(seed).Setup))
	})
}

// FuzzCheck holds that no text makes a session panic, and that Check finds no
// mistake where Run finds none, short of what Run skips.
func FuzzCheck(f *testing.F) {
	for _, folder := range []string{"../scripts", "../stdlib/starters", "testdata"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if text, unread := os.ReadFile(path); unread == nil && filepath.Ext(path) == ".mook" {
				addSeeds(f, string(text))
			}
			return err
		})
		if err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := &lang.File{Name: "a.mook", Text: text}
		s := New(Options{Seed: new(int64(1)), MaxSteps: 20_000, MaxMemory: 1 << 20, Workers: 1})
		found := s.Check(t.Context(), file)
		for _, err := range found {
			err.Render(lang.Paint{})
		}
		stmts, _ := lang.Parse(file)
		slow, skips := false, false
		for _, stmt := range stmts {
			lang.Walk(stmt, func(n lang.Node) bool {
				switch n := n.(type) {
				case *lang.Experiment:
					slow = true
				case *lang.Test, *lang.If, *lang.For, *lang.While:
					skips = true
				case *lang.Command:
					skips = skips || n.Word == "quit"
				}
				return true
			})
		}
		if slow || s.Run(t.Context(), file) != nil || skips {
			return
		}
		for _, err := range found {
			if !err.Warning {
				t.Fatalf("a false alarm: %s", err.Render(lang.Paint{}))
			}
		}
	})
}

// addSeeds adds what comes before a script's tests, and that with the body of each.
func addSeeds(f *testing.F, script string) {
	parts := strings.Split(script, "\ntest ")
	f.Add(parts[0])
	if flag.Lookup("test.fuzz").Value.String() == "" { // TestLanguage has played them
		return
	}
	for _, test := range parts[1:] {
		if from, to := strings.Index(test, "{"), strings.LastIndex(test, "}"); 0 <= from && from < to {
			f.Add(parts[0] + "\n" + test[from+1:to])
		}
	}
}
