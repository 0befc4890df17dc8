package recite

import (
	"cmp"
	"slices"
	"strings"

	"mook/interp/internal/house"
	"mook/lang"
)

// A Field is a field's definitions merged.
type Field struct {
	Name          *lang.Name
	Type, Default string // as written; empty if they are not
	written       *lang.FieldDef
	by            *house.Layer
}

// Doc is the field's comment.
func (f Field) Doc() string { return lang.Doc(f.written) }

// Fields merges what some kinds say of their fields. A kind comes after those that it extends.
func Fields(kinds ...*house.Entry) []Field {
	var fields []Field
	for _, e := range kinds {
		for _, def := range e.Defs {
			for _, written := range def.Item.(*lang.Kind).Fields {
				i := slices.IndexFunc(fields, func(f Field) bool { return f.Name.Key == written.Name.Key })
				if i < 0 {
					i, fields = len(fields), append(fields, Field{Name: written.Name, written: written, by: def.Layer})
				}
				was := fields[i].shape()
				if written.Type != nil {
					fields[i].Type = textOf(written.Type)
				}
				if written.Default != nil {
					fields[i].Default = textOf(written.Default)
				}
				if fields[i].shape() != was {
					fields[i].by = def.Layer
				}
			}
		}
	}
	return fields
}

// shape is what follows a field's name.
func (f Field) shape() string {
	var text string
	if f.Type != "" {
		text = ": " + f.Type
	}
	if f.Default != "" {
		text += " = " + f.Default
	}
	return text
}

func kindText(e *house.Entry) string {
	var b strings.Builder
	var parent *lang.Name
	for _, def := range e.Defs {
		parent = cmp.Or(parent, def.Item.(*lang.Kind).Parent)
	}
	if b.WriteString("house kind " + e.Name.Text); parent != nil {
		b.WriteString(" extends " + parent.Text)
	}
	b.WriteString(" {\n")
	for _, f := range Fields(e) {
		if f.written.Hidden {
			b.WriteString("hidden ")
		}
		b.WriteString(f.Name.Text + f.shape() + remark(f.written, f.by, e) + "\n")
	}
	return b.String() + "}\n"
}
