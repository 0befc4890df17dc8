package interp

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"mook/interp/internal/house"
	"mook/interp/internal/world"
	"mook/lang"
	"mook/stdlib"
)

// stockFolder begins the names of the built-in files, in messages.
const stockFolder = "stdlib:"

func isStock(at lang.Span) bool {
	return at.File != nil && strings.HasPrefix(at.File.Name, stockFolder)
}

// stockScripts holds each built-in script once it has been parsed. Trees never change, so sessions share them.
var stockScripts sync.Map

func stockScript(name, text string) ([]lang.Stmt, error) {
	if stmts, ok := stockScripts.Load(name); ok {
		return stmts.([]lang.Stmt), nil
	}
	stmts, errs := lang.Parse(&lang.File{Name: stockFolder + name + ".mook", Text: text})
	if len(errs) == 0 {
		stockScripts.Store(name, stmts)
	}
	return stmts, failed(errs)
}

func isRulebook(e lang.Expr) bool {
	name, ok := e.(*lang.Name)
	return ok && slices.Contains(stdlib.Names(), name.Key)
}

func (s *Session) rulebookName() string { return cmp.Or(s.now.rulebook, stdlib.Default) }

// ready takes up the default rulebook, unless there is one already.
func (s *Session) ready() error {
	if s.now.program != nil {
		return nil
	}
	s.steps = defaultMaxSteps // the GM's limit is for the GM's statements
	err := s.stockRulebook(stdlib.Default, lang.Span{})
	s.steps = s.options.MaxSteps
	s.capture()
	return err
}

func (s *Session) useRulebook(name *lang.Name) error {
	if s.now.rulebook == name.Key {
		return nil
	}
	if !isRulebook(name) {
		err := lang.Errorf(name, "there is no rulebook `%s`", name.Text).Suggest(name.Text, stdlib.Names())
		if err.Hint == "" {
			err.Hintf("the rulebooks are %s; a file's name goes in quotes", strings.Join(stdlib.Names(), ", "))
		}
		return err
	}
	return s.stockRulebook(name.Key, name)
}

func (s *Session) stockRulebook(name string, at lang.Node) error {
	header, body, err := stockText(name)
	if err != nil {
		return err
	}
	return s.takeUp(header, body, at)
}

func stockText(name string) (header *lang.Rulebook, body []lang.Stmt, err error) {
	text, _ := stdlib.Rulebook(name)
	stmts, err := stockScript(name, text)
	if err != nil {
		return nil, nil, err
	}
	return stmts[0].(*lang.Rulebook), stmts[1:], nil
}

// ownRulebook takes up a game that a GM wrote. Naming it again does nothing.
func (s *Session) ownRulebook(header *lang.Rulebook, body []lang.Stmt) error {
	if isRulebook(header.Name) {
		return lang.Errorf(header.Name, "there is already a rulebook `%s`", header.Name.Text).
			Hintf("to play it, say `use %s`; give your own another name", header.Name.Key)
	}
	if s.now.rulebook == header.Name.Key {
		s.out.notice("The rulebook %s is in use already, and stays as it is.", header.Name.Text)
		return nil
	}
	return s.takeUp(header, body, header)
}

// takeUp lays a rulebook over the prelude, on an empty field. Plain values stay.
func (s *Session) takeUp(header *lang.Rulebook, body []lang.Stmt, at lang.Node) error {
	if s.now.declared {
		return lang.Errorf(at, "the rulebook cannot change from %s once something has been declared", s.now.rulebook).
			Hintf("choose the rulebook first, at the top of the script")
	}
	change, err := founding(header, body, at)
	if err != nil {
		return err
	}
	change.keep = func(m *world.Member) bool { return m.Role == world.Value && m.Type.Name == "" }
	s.now.rulebook, s.now.program, s.now.opening = header.Name.Key, nil, nil
	if err := s.apply(change); err != nil {
		return err
	}
	s.now.declared = !isStock(header.Span())
	return nil
}

// founding is the change that lays down the prelude and a rulebook.
func founding(header *lang.Rulebook, body []lang.Stmt, at lang.Node) (change, error) {
	prelude, err := stockScript("prelude", stdlib.Prelude())
	if err != nil {
		return change{}, err
	}
	base, book := &house.Layer{Origin: house.Prelude}, &house.Layer{Origin: house.Rulebook, Title: header.Title, Source: header}
	change := change{at: at, layers: []*house.Layer{base, book}}
	for i, stmt := range slices.Concat(prelude, body) {
		layer := book
		if i < len(prelude) {
			layer = base
		}
		switch stmt := stmt.(type) {
		case *lang.Phrase:
			change.phrases = append(change.phrases, stmt)
		case *lang.House:
			variant := house.NewLayer(stmt)
			variant.Stock, variant.Off = stmt.Variant, stmt.Variant && isStock(stmt.Span())
			change.layers = append(change.layers, variant)
		default:
			layer.Items = append(layer.Items, stmt)
		}
	}
	return change, nil
}
