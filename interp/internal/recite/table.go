package recite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mook/interp/internal/check"
	"mook/interp/internal/house"
	"mook/interp/internal/types"
	"mook/lang"
)

// A table is a table's definitions merged, up to the first that cannot be.
type table struct {
	entry *house.Entry
	first *lang.Table
	rows  []row
	rest  []house.Def
}

// A row has names and a cell for each column, or else covers some numbers and has one cell.
type row struct {
	names   []*lang.Name
	covers  types.Bounds
	cells   []string
	written lang.Node
	by      *house.Layer
}

func flattenTable(e *house.Entry) *table {
	t := &table{entry: e, first: e.Defs[0].Item.(*lang.Table)}
	var merged []row
	for i, def := range e.Defs {
		stands := i == 0 || !house.UsesBase(def.Item) && !t.renames(def.Item)
		if !stands && t.rest == nil {
			merged, t.rest = slices.Clone(t.rows), e.Defs[i:]
		}
		switch item := def.Item.(type) {
		case *lang.Assign:
			t.set(item, def.Layer)
		case *lang.Table:
			if t.lay(item, def.Layer); stands && len(item.Rows) == len(t.rows) { // it leaves nothing of those beneath
				t.rest = nil
			}
		}
	}
	if t.rest != nil {
		t.rows = merged
	}
	return t
}

// renames reports whether some rows call the table's parameters by other names.
func (t *table) renames(item lang.Stmt) bool {
	rows, ok := item.(*lang.Table)
	return ok && len(rows.Params) > 0 &&
		!slices.EqualFunc(rows.Params, t.first.Params, func(a, b *lang.Param) bool { return a.Name.Key == b.Name.Key })
}

func (t *table) lay(item *lang.Table, by *house.Layer) {
	earlier := len(t.rows)
	var numbered []row
	for _, written := range item.Rows {
		r := row{names: written.Names, written: written, by: by}
		if written.Range != nil {
			r.covers, r.cells = check.Covers(written.Range), []string{textOf(written.Body)}
			if !slices.ContainsFunc(t.rows, func(old row) bool { return old.covers == r.covers && old.cells[0] == r.cells[0] }) {
				numbered = append(numbered, r)
			}
			continue
		}
		for _, cell := range written.Cells {
			r.cells = append(r.cells, textOf(cell))
		}
		if i := find(t.rows[:earlier], r.names[0]); i >= 0 {
			r.names = slices.Concat(t.rows[i].names, slices.DeleteFunc(slices.Clone(r.names), t.rows[i].has))
			if slices.Equal(r.cells, t.rows[i].cells) {
				r.written, r.by = t.rows[i].written, t.rows[i].by
			}
			t.rows[i] = r
		} else {
			t.rows = append(t.rows, r)
		}
	}
	if numbered != nil {
		t.cover(numbered)
	}
}

func (r row) has(name *lang.Name) bool {
	return slices.ContainsFunc(r.names, func(own *lang.Name) bool { return own.Key == name.Key })
}

func find(rows []row, name *lang.Name) int {
	return slices.IndexFunc(rows, func(r row) bool { return r.has(name) })
}

// cover lays numbered rows over the others, which keep what is left of them.
func (t *table) cover(rows []row) {
	for _, over := range rows {
		var left []row
		for _, r := range t.rows {
			below, above := r, r
			if r.covers.Low < over.covers.Low {
				below.covers.High = min(r.covers.High, over.covers.Low-1)
				left = append(left, below)
			}
			if r.covers.High > over.covers.High {
				above.covers.Low = max(r.covers.Low, over.covers.High+1)
				left = append(left, above)
			}
		}
		t.rows = left
	}
	t.rows = append(t.rows, rows...)
	slices.SortFunc(t.rows, func(a, b row) int { return cmp.Compare(a.covers.Low, b.covers.Low) })
}

// set lays `table[3] = …`, `table.Row.column = …` or `table.Row = …` over the rows.
func (t *table) set(item *lang.Assign, by *house.Layer) {
	value := after(item, item.Target, "=")
	if index, ok := item.Target.(*lang.Index); ok {
		t.cover([]row{{covers: check.Covers(index.Index), cells: []string{value}, written: item, by: by}})
		return
	}
	last, column := item.Target.(*lang.Dot), 0
	if path, ok := last.X.(*lang.Dot); ok {
		column = slices.IndexFunc(t.first.Params, func(p *lang.Param) bool { return p.Name.Key == last.Name.Key })
		last = path
	}
	i := find(t.rows, last.Name)
	if i < 0 { // the row comes from a later house, which gives all its cells
		return
	}
	t.rows[i].cells, t.rows[i].by = slices.Replace(slices.Clone(t.rows[i].cells), column, column+1, value), by
}

// key is what stands before a row's colon.
func (r row) key() string {
	var names []string
	for _, name := range r.names {
		names = append(names, name.Text)
	}
	switch b := r.covers; {
	case names != nil:
		return strings.Join(names, " or ")
	case b.Low == b.High:
		return fmt.Sprint(b.Low)
	case b.High == types.Unbounded.High:
		return fmt.Sprintf("%d..", b.Low)
	case b.Low == types.Unbounded.Low:
		return fmt.Sprintf("..%d", b.High)
	}
	return fmt.Sprintf("%d..%d", r.covers.Low, r.covers.High)
}

func (t *table) text() string {
	heading, _, _ := strings.Cut(textOf(t.first), "{")
	var b strings.Builder
	b.WriteString("house " + heading + "{\n")
	for _, r := range t.rows {
		if b.WriteString(r.key()); len(r.cells) > 0 {
			b.WriteString(": " + strings.Join(r.cells, ", "))
		}
		b.WriteString(remark(r.written, r.by, t.entry) + "\n")
	}
	return b.String() + "}\n"
}

// Rows sums up a table's rows: their names, or the numbers that they span.
func Rows(e *house.Entry) string {
	t := flattenTable(e)
	if len(t.rows) > 0 && t.rows[0].names == nil {
		return fmt.Sprintf("rows %s to %s", t.rows[0].key(), t.rows[len(t.rows)-1].key())
	}
	var names []string
	for _, r := range t.rows {
		names = append(names, r.names[0].Text)
	}
	return strings.Join(names, ", ")
}
