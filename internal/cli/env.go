package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/env"
)

func (a *app) envCommand() *cobra.Command {
	return group(&cobra.Command{Use: "env", Short: "Serve the Python learning environment, and the bots trained in it"},
		a.envServeCommand(), a.envEncodeCommand())
}

func (a *app) envServeCommand() *cobra.Command {
	var memory uint64
	cmd := &cobra.Command{
		Use:   "serve --memory FD",
		Short: "Step many matches in shared memory; the Python package runs this",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if memory == 0 {
				return usage(errors.New("this command is for the Python package; in Python, make a bout.VectorEnv"))
			}
			pipe := env.Pipe{In: a.In, Out: a.Out, Notes: a.Err, Allocate: env.Shared(uintptr(memory))}
			return untilInterrupted(cmd.Context(), func() error { return env.Serve(cmd.Context(), scriptGames{a}, pipe) })
		},
	}
	cmd.Flags().Uint64Var(&memory, "memory", 0, "the descriptor or handle `FD` of an open file to share")
	return cmd
}

func (a *app) envEncodeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "encode",
		Short: "Turn a bot's views into observations, and its choices into actions",
		Long: `Give a trained bot the arrays that it was trained on. Each line of standard input is answered with one.

the bot's start message    {"observation":[PART,...],"action":[HEADS,...]}
each of its step messages  {"observation":[0.5,...],"mask":[true,...]}
{"choices":[2,0,...]}      {"action":ACTION}`,
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return untilInterrupted(cmd.Context(), func() error {
				if err := env.Encode(scriptGames{a}, a.In, a.Out); err != nil {
					return fmt.Errorf("standard input: %w", err)
				}
				return nil
			})
		},
	}
}
