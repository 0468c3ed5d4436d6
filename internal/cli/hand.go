package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/viewer"
)

// playByHand gives each person a page, plays the match, and serves its replay until the context ends.
func (a *app) playByHand(ctx context.Context, spec *runner.Spec, options *playOptions) error {
	seats := viewer.New(a.games).Seats(nil)
	defer seats.Close()
	server, err := a.listenWithSeats(seats, options.listen, spec.Seats)
	if err != nil {
		return err
	}
	defer server.Close()
	// With --json, standard output holds the result alone.
	out := a.Out
	if a.json {
		out = a.Err
	}
	for i, person := range spec.Table.People {
		address := server.URL + seats.Add(person, options.replay)
		if len(spec.Table.People) == 1 {
			fmt.Fprintln(out, address)
		} else {
			fmt.Fprintf(out, "%s  seat %d, %s\n", address, person.Seat, spec.Seats[person.Seat].Name)
		}
		if i == 0 && !options.noOpen {
			viewer.OpenBrowser(address)
		}
	}
	switch {
	case server.Public:
		fmt.Fprintln(a.Err, "Whoever has a seat's address can play it. On another machine, put this one's name or IP address in it.")
	case len(spec.Table.People) > 1:
		fmt.Fprintln(a.Err, "Give each person their own address. To play from other machines, add --listen 0.0.0.0:7411.")
	}
	result, err := a.playAndReport(ctx, spec, options)
	if left, ok := errors.AsType[*runner.LeftError](err); ok {
		fmt.Fprintf(a.Err, "The match is saved. To go on, give the same players --from %s --at %d\n", plain.ShellWord(options.replay), left.Step)
		return ctx.Err()
	}
	if result == nil {
		return err
	}
	if err != nil {
		a.warn("%v", err)
	}
	return errors.Join(err, a.keepServing(ctx, server))
}

// listenWithSeats serves a site, and lets its user take matches over unless others can reach it too.
func (a *app) listenWithSeats(seats *viewer.Seats, address string, bots []runner.Seat) (*viewer.Server, error) {
	server, err := viewer.Listen(address, seats)
	if err == nil && !server.Public {
		seats.OfferTakeOver(runner.TakeOver{Games: a.games, Bots: bots}.Prepare)
	}
	return server, err
}
