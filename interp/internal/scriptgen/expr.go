package scriptgen

import (
	"fmt"
	"regexp"
	"strings"
)

// A sort is a type as a script writes it, or something else that a form can hold.
type sort string

const nothing sort = ""

var sorts = []sort{"int", "int", "int", "flag", "number", "text", "[int]", "combatant", "mood", "dice"}

// The forms of each sort. In a form <sort> stands for any form of that sort, and
// in <c:sort> or <i:sort> the combatant c or the whole number i is in scope.
var (
	leaves = map[sort][]string{
		"int":       {"0", "1", "2", "3", "7", "-2", "d6", "d2", "score", "rounds", "Ann.tally", "Cut.tally"},
		"number":    {"0.5", "1.25", "30%", "share", "Bob.ratio"},
		"flag":      {"true", "false", "over", "Ann.wary", "Cut.fighting", "d2 == 1"},
		"text":      {`""`, `"ha"`, "Ann.motto"},
		"[int]":     {"[1, 2, 3]", "[0]", "notes", "Dag.trail"},
		"combatant": {"Ann", "Bob", "Cut", "Dag"},
		"mood":      {"mood.Calmer", "mood.Grim", "Ann.mood"},
		"dice":      {"d6", "2d4 + 1", "3", "4dF", "3d6kh2", "d4!", "2d6ro1", "d8rr<3", "4d6cs>=4", "d[0, 0, 5]", "Ann.knack"},
	}
	branches = map[sort][]string{
		"int": {
			"(<int> + <int>)", "(<int> - <int>)", "(<int> * <int> mod 50)", "(-(<int>))", "(<int> mod 5)", "(<int> mod -3)",
			"floor(<int> / 3)", "ceil(<int> / -2)", "floor(<int> / (abs(<int>) + 1))", "floor(<number>)", "ceil(<number>)",
			"min(<int>, <int>)", "max(<int>, <int>, <int>)", "abs(<int>)", "(<dice>)", "(<dice> as luck)", "(<int> mod 4)d6",
			"<combatant>.tally", "<combatant>.knack", "<mood>.worth", "<mood>.swing", "count(<[int]>)", "sum(<[int]>)",
			"(<[int]> + [4])[1]", "max(<[int]> + [0])", "sum(<c:int> for c in combatant if <c:flag>)",
			"count(<c:flag> for c in party)", "sum(<i:int> for i in 1..(<int> mod 4))", "min(<i:int> for i in [2, 5])",
		},
		"number": {
			"(<number> + <int>)", "(<number> - <number>)", "(<int> / 4)", "(<int> * 0.5)", "(<int> / (<int> mod 3 + 1))",
			"min(<number>, <int>)", "abs(<number>)", "<combatant>.ratio", "sum(<c:number> for c in foes)",
		},
		"flag": {
			"(<int> < <int>)", "(<int> >= <int>)", "(<int> == <int>)", "(<int> != 2)", "(<number> <= <int>)", "(<dice> > 3)",
			"(<flag> and <flag>)", "(<flag> or <flag>)", "(not <flag>)", "((<flag>) == (<flag>))", "(<int> in 1..3)", "(<int> in <[int]>)",
			"(<int> in [<int>, 2])", "(<text> == <text>)", "(<[int]> != <[int]>)", "(<mood> in [Eager, Grim])", "(<mood> < <mood>)",
			"(<combatant> == <combatant>)", "(<combatant> is person)", "(<combatant> in party)", "<combatant>.wary", "<combatant>.fighting",
			"has_enemy(<combatant>)", "(winner == foes)", "any(<c:flag> for c in combatant)", "all(<i:flag> for i in <[int]>)",
		},
		"text":  {`"{<int>}!"`, `"{<combatant>} {<mood>}"`, `"{<[int]>}{<number>}"`, `(<text> + ".")`, "signed(<int>)", "<combatant>.name"},
		"[int]": {"[<int>, <int>]", "(<[int]> + [<int>])", "(1..(<int> mod 4))", "[<i:int> for i in <[int]> if <i:flag>]", "[c.tally for c in foes]"},
		"combatant": {
			"(<combatant>.buddy or <combatant>)", "(first_enemy(<combatant>) or Ann)", "(first(c for c in combatant if <c:flag>) or Cut)",
		},
		"mood": {"<combatant>.mood"},
		"dice": {"(<int> mod 3)d4", "d(2 + <int> mod 5)", "<combatant>.knack", "<mood>.swing", "2d6 - 2", "max(d6, d8)"},
	}
	hazards = map[sort][]string{
		"int":  {"floor(<int> / <int>)", "<[int]>[<int>]", "d(score + <int>)", "min(<[int]>)", "(<int> * 4_000_000_000_000_000_000)"},
		"flag": {"<combatant>.buddy.wary"},
	}
)

var hole = regexp.MustCompile(`<([ci]:)?([a-z\[\]]+)>`)

// fill writes a form out, with holes no deeper than depth.
func (g *generator) fill(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(text string) string {
		parts := hole.FindStringSubmatch(text)
		write := func() string { return g.expr(sort(parts[2]), depth) }
		if parts[2] == "block" {
			write = func() string { return g.block(depth) }
		}
		switch parts[1] {
		case "c:":
			return g.with(write, variable{"c", "combatant"})
		case "i:":
			return g.with(write, variable{"i", "int"})
		}
		return write()
	})
}

func (g *generator) expr(of sort, depth int) string {
	if depth <= 0 || g.oneIn(4) {
		if name := g.local(of); name != "" && !g.oneIn(3) {
			return name
		}
		return g.one(leaves[of]...)
	}
	if g.oneIn(3) {
		if call := g.call(of, depth-1); call != "" {
			return call
		}
	}
	switch {
	case of != "dice" && g.oneIn(8):
		return g.fill(fmt.Sprintf("(if <flag> then <%s> else <%[1]s>)", of), depth-1)
	case hazards[of] != nil && g.oneIn(100):
		return g.fill(g.one(hazards[of]...), depth-1)
	}
	return g.fill(g.one(branches[of]...), depth-1)
}

// local is a local of a sort, or empty if there is none.
func (g *generator) local(of sort) string {
	var names []string
	for _, v := range g.locals {
		if v.sort == of {
			names = append(names, v.name)
		}
	}
	if names == nil {
		return ""
	}
	return g.one(names...)
}

// call calls a routine that gives a sort, and is empty if there is none.
func (g *generator) call(of sort, depth int) string {
	for _, i := range g.Perm(len(g.routines)) {
		if r := g.routines[i]; r.result == of {
			var args []string
			for _, p := range r.params {
				args = append(args, g.expr(p, depth))
			}
			return fmt.Sprintf(r.layout, strings.Join(args, ", "))
		}
	}
	return ""
}
