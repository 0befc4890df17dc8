package interp_test

import (
	"context"
	"fmt"
	"log"

	"mook/interp"
	"mook/lang"
)

// A program embeds mook by giving a session a host, which receives results as
// data. Here one session plays an order, and another picks up its save.
func Example() {
	options := interp.Options{Host: interp.Host{Show: func(result interp.Result) {
		if printed, ok := result.(interp.Print); ok {
			fmt.Println(printed.Text)
		}
	}}}
	ctx := context.Background()

	first := interp.New(options)
	err := first.Run(ctx, &lang.File{Name: "ambush.mook", Text: `
		adventurer Carl { level: 2, Fighter }
		mob Goblins { 15, Suicidal }
		Carl attacks Goblins rolling 3
		print "{Goblins.count} goblins are left"`})
	if err != nil {
		log.Fatal(err)
	}

	second := interp.New(options)
	if err := second.Run(ctx, &lang.File{Name: "save.mook", Text: string(first.Save())}); err != nil {
		log.Fatal(err)
	}
	status := second.Status()
	fmt.Println("round", status.Round, "waits for", status.ToAct)

	// A mistake is a *lang.Error, and the statement that made it changes nothing.
	fmt.Println(second.Run(ctx, &lang.File{Name: "typed", Text: "Goblins.count = -1"}))
	// Output:
	// 11 goblins are left
	// round 1 waits for [Goblins]
	// typed:1:17: `count` must be 0 or more, not -1
}
