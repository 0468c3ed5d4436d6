package bot

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// parameters is what a bot's manifest says under [params].
type parameters struct {
	// Params has the values that SetParams gave, and otherwise the manifest's.
	Params param.Specs
	// paramsFile is that manifest, where its user keeps it.
	paramsFile string
}

func (s *Source) takeParams(file string, specs param.Specs) {
	if len(specs) > 0 {
		s.Params, s.paramsFile = specs, file
	}
}

// readNearbyParams gives a named file, or a command, the parameters of the manifest beside its first file, so
// that mybot/bot.py plays as mybot/ does. top, unless it is "", is an archive that the manifest must be in.
func (s *Source) readNearbyParams(top string) error {
	dir := s.Dir
	switch s.form {
	case wholeFolder:
		return nil
	case commandLine, packedCommand:
		args := s.arguments()
		if len(args) == 0 {
			return nil
		}
		dir = filepath.Dir(args[0].file)
	}
	if isHome(dir) || top != "" && !fileset.Within(top, dir) {
		return nil
	}
	name := findManifest(dir)
	if name == "" {
		return nil
	}
	m, err := decodeManifest(filepath.Join(dir, name))
	s.takeParams(filepath.Join(dir, name), m.Params)
	return err
}

// SetParams applies each setting, which is NAME.KEY=VALUE, to the source of that name.
func SetParams(sources []*Source, settings []string) error {
	for _, setting := range settings {
		if err := setParam(sources, setting); err != nil {
			return ArgumentError{fmt.Errorf("--param %.200s: %w", setting, err)}
		}
	}
	return nil
}

func setParam(sources []*Source, setting string) (err error) {
	var names []string
	for _, s := range sources {
		names = append(names, s.Name)
	}
	target, value, hasValue := strings.Cut(setting, "=")
	dot := strings.LastIndexByte(target, '.')
	if dot < 0 || !hasValue {
		return fmt.Errorf("write NAME.KEY=VALUE, where NAME is one of %s", strings.Join(names, ", "))
	}
	name, key := strings.TrimSpace(target[:dot]), strings.TrimSpace(target[dot+1:])
	i := slices.Index(names, name)
	if i < 0 {
		return suggest.Unknown("bot", name, names)
	}
	switch s := sources[i]; {
	case !s.hasFiles():
		return fmt.Errorf("%s has no %s, and so no parameters", name, manifestName)
	case s.Legacy:
		return fmt.Errorf("%s speaks the original contest's protocol, which cannot carry parameters", name)
	case len(s.Params) == 0:
		return fmt.Errorf("%s has no parameters; declare this one under [params] in its %s, as in %.64s = { value = 5, min = 0, max = 10 }", name, manifestName, key)
	default:
		s.Params, err = s.Params.With(key, value)
		return err
	}
}

// CheckWritableParams reports whether WriteParams could work, so that long work can fail first.
func (s *Source) CheckWritableParams() error {
	if s.unpacked || s.committed {
		return s.wrapError(errors.New("its " + manifestName + " is in an archive or a git revision, and cannot be changed; name its folder instead"))
	}
	if len(s.Params) == 0 {
		return s.wrapError(errors.New("it has no [params] in a " + manifestName))
	}
	return param.CheckWritable(s.paramsFile)
}

// WriteParams puts values into the user's own manifest, even if the bot is frozen. All else in it stays as it is.
func (s *Source) WriteParams(values game.Params) error {
	if err := s.CheckWritableParams(); err != nil {
		return err
	}
	return param.Write(s.paramsFile, values)
}

// ParamsFile returns the manifest that WriteParams changes.
func (s *Source) ParamsFile() string { return s.paramsFile }
