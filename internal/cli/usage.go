package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bout-arena/bout/internal/text/suggest"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usage marks err, if there is one, as a mistake in the command line.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if nearest := suggest.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
			err = fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return usageError{fmt.Errorf("%w\nsee: %s --help", err, cmd.CommandPath())}
}

// unlimited, as a maximum, accepts any number of arguments.
const unlimited = -1

// argCount checks the number of a command's arguments.
func argCount(minArgs, maxArgs int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		problem := "too few arguments"
		if maxArgs != unlimited && len(args) > maxArgs {
			problem = fmt.Sprintf("unexpected argument %q", args[maxArgs])
		} else if len(args) >= minArgs {
			return nil
		}
		message := problem + "\nusage: " + cmd.UseLine()
		if example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n"); example != "" {
			message += "\nfor example: " + example
		}
		return usageError{errors.New(message)}
	}
}
