// Package dice rolls pools of dice and works out their exact odds.
//
// A [Pool] is what a player writes as 4d6kh3. It takes its faces one at a time
// from a [Source], so the same code serves a seeded generator ([Rand]), faces
// supplied from the table, and a prompt.
//
// [Pool.Odds] never lists the ways that a pool can fall. It finds the odds of one
// die, adds dice by convolution, and keeps or drops them by conditioning on the
// worst die kept. Every product is rounded before it is added, written
// float64(a*b), since a processor that fuses the two would give other last digits.
package dice
