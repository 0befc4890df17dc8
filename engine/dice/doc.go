// Package dice rolls pools of dice and works out their exact odds.
//
// A [Pool] is what a player writes as 4d6kh3. It takes its faces one at a time
// from a [Source], so the same code serves a seeded generator ([Rand]), faces
// supplied from the table, and a prompt.
package dice
