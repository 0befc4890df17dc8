package check

import (
	"slices"

	"mook/interp/internal/house"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/lang"
)

// A Column is something that show says about everyone of a kind.
type Column struct {
	Heading string
	Kind    *types.Kind
	Detail  bool     // only when one is shown alone
	Rule    *ir.Rule // of the record
}

func (c *checker) defineColumns() {
	for _, e := range slices.Concat(c.Book.All(house.Columns), c.Book.All(house.Details)) {
		for _, def := range e.Defs {
			for _, cell := range def.Item.(*lang.Columns).Cells {
				c.attempt(func() { c.defineColumn(def, cell) })
			}
		}
	}
}

// defineColumn adds a column, or replaces the one with the same heading.
func (c *checker) defineColumn(def house.Def, cell *lang.Field) {
	item, s := def.Item.(*lang.Columns), c.scopeOf(def)
	if cell.Name == nil {
		panic(lang.Errorf(cell, "a column needs a heading").Hintf("write `Heading: %s`", brief(cell)))
	}
	column := Column{Heading: cell.Name.Text, Kind: c.kind(item.Kind), Detail: item.Details}
	record := s.declare(item.Var, column.Kind.Type().Any())
	body := s.something(cell.Value, types.Void)
	column.Rule = c.add(&ir.Rule{Name: column.Heading, Params: []*ir.Var{record}, Result: body.Type, Body: body, At: cell.Span()})
	i := slices.IndexFunc(c.Columns, func(old Column) bool { return old.Kind == column.Kind && lang.Fold(old.Heading) == cell.Name.Key })
	if i < 0 {
		c.Columns = append(c.Columns, column)
	} else {
		c.Columns[i] = column
	}
}
