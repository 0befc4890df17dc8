package interp

import (
	"mook/interp/internal/manual"
	"mook/lang"
)

func (s *Session) manual() manual.Manual {
	return manual.Manual{Rules: s.inForce(), Rulebook: s.rulebookName(), Title: s.rulebookTitle()}
}

func (s *Session) help(c *lang.Command) error {
	m := s.manual()
	topic, ok := c.Arg.(*lang.Name)
	if !ok {
		s.out.show(Help{m.Welcome()})
		return nil
	}
	text := m.Topic(topic.Key)
	if member := s.world.Cast.Find(topic.Key); text == "" && member != nil {
		text = m.Topic(member.Type.Name)
	}
	if text != "" {
		s.out.show(Help{text})
		return nil
	}
	err := lang.Errorf(topic, "there is no help on `%s`", topic.Text).Suggest(topic.Text, m.Topics())
	if err.Hint == "" {
		err.Hintf("`help topics` lists what there is")
	}
	return err
}
