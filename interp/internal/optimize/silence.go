package optimize

import "mook/interp/internal/ir"

// silence drops narration. What is printed may roll dice, so it is still worked out.
func (o *optimizer) silence(n *ir.Node) *ir.Node {
	if n.Op != ir.Print {
		return ir.Nop
	}
	return o.visit(ir.Sequence(append(n.Args[:len(n.Args):len(n.Args)], ir.Nop)...))
}
