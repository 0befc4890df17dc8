package interp

import (
	"fmt"
	"strings"
	"testing"

	"mook/lang"
)

// repeated is a line so many times, with # standing for its number.
func repeated(line string, times int) string {
	var b strings.Builder
	for i := range times {
		b.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)) + "\n")
	}
	return b.String()
}

// BenchmarkGrowth shows the time for each line of a script, which should stay level as the script grows.
func BenchmarkGrowth(b *testing.B) {
	const field = "adventurer Carl; mob Rats; let n = 0\n"
	for _, shape := range []struct {
		name, before, line, after string
		lines                     int
	}{
		{"statements", "", "Rats.count += 1; print n + #", "", 2000},
		{"lets", "", "let v# = #", "", 10_000},
		{"lets-and-edits", "", "let v# = #; n += v#", "", 5000},
		{"declarations", "", "mob Mob_# { 7, Chump }", "", 900},
		{"templates", "", "template mob Mob_# { 7 }", "", 5000},
		{"rules", "", "rule r#(x) = x + #", "", 2000},
		{"rules-apart", "", "rule r#(x) = x + #; print r#(1)", "", 200},
		{"constants", "", "house to_hit = #; print to_hit", "", 30},
		{"houses", "", "house h# { to_hit = # }", "", 1000},
		{"triggers", "", "event e#; trigger t# on e# { n += 1 }", "", 1000},
		{"tables", "", "table t# { A#, B# }; rule r# = A#", "", 1000},
		{"options", "table t (worth) {\n", "Row#: #", "}; print t.Row7.worth", 5000},
		{"rows", "table t {\n", "#: #", "}; print t[7]", 5000},
		{"tests", "", `n += 1; test "t#" { mob Bats; expect n > 0 }`, "", 500},
	} {
		for _, lines := range []int{shape.lines, 10 * shape.lines} {
			file := &lang.File{Text: field + shape.before + repeated(shape.line, lines) + shape.after + "\ntest \"all\" {}"}
			b.Run(fmt.Sprint(shape.name, "/", lines), func(b *testing.B) {
				for b.Loop() {
					s := New(Options{})
					if errs := s.Check(b.Context(), file); len(errs) > 0 && !errs[0].Warning {
						b.Fatal(errs[0])
					}
					if _, err := s.Test(b.Context(), file); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*lines), "µs/line")
			})
		}
	}
}
