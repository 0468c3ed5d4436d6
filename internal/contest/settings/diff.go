package settings

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
)

// Values holds settings as text, by keys such as "limits.upload" and "finals[0].rules.turns".
type Values map[string]string

// Changes lists the keys whose values differ in next, in order of key.
func (v Values) Changes(next Values) []api.SettingChange {
	both := Values{}
	maps.Copy(both, v)
	maps.Copy(both, next)
	changes := []api.SettingChange{}
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if v[key] != next[key] {
			changes = append(changes, api.SettingChange{Key: key, Old: v[key], New: next[key]})
		}
	}
	return changes
}

// Changes lists what differs in next once presets and defaults are filled in. It leaves out what a stage only takes from the ladder.
func (s *Settings) Changes(next *Settings) []api.SettingChange {
	return ownChanges(s.flatten(*s), next.flatten(*next))
}

// TournamentChanged reports whether next changes or removes a tournament, by more than what its stages take from the ladder.
func (s *Settings) TournamentChanged(next *Settings, name string) bool {
	before, after := s.Tournament(name), next.Tournament(name)
	if before == nil || after == nil {
		return before != after
	}
	return len(ownChanges(s.flatten(*before), next.flatten(*after))) > 0
}

// Public lists how the ladder is played, with the rules as bots are shown them. It has nothing of any stage.
func (s *Settings) Public(g *engine.Game) (Values, error) {
	rules, err := g.RestoreRules(s.Terms.Preset, s.Terms.Rules)
	if err != nil {
		return nil, err
	}
	shown, err := rules.PublicJSON()
	values := s.playValues(&s.Play, shown)
	values["game version"] = strconv.Itoa(s.Terms.GameVersion)
	return values, err
}

// flat is some part of the settings as Values.
type flat struct {
	s              *Settings
	values, ladder Values
	// stages has the prefix of each stage's keys.
	stages []string
}

func (s *Settings) flatten(part any) *flat {
	f := &flat{s: s, values: Values{}, ladder: s.playValues(&s.Play, s.Terms.Rules)}
	f.add("", reflect.ValueOf(part))
	return f
}

func ownChanges(before, after *flat) []api.SettingChange {
	stages := slices.Concat(before.stages, after.stages)
	return slices.DeleteFunc(before.values.Changes(after.values), func(c api.SettingChange) bool {
		return slices.ContainsFunc(stages, func(prefix string) bool {
			key, within := strings.CutPrefix(c.Key, prefix)
			inherits := func(f *flat) bool { return !slices.Contains(f.stages, prefix) || f.values[c.Key] == f.ladder[key] }
			return within && inherits(before) && inherits(after)
		})
	})
}

// add goes by the struct tags, so that a new key needs no code here.
func (f *flat) add(key string, v reflect.Value) {
	if v.IsZero() && (v.Kind() == reflect.Pointer || v.Kind() == reflect.String) {
		return
	}
	switch value := v.Interface().(type) {
	case Play:
		if key != "" {
			f.stages = append(f.stages, key+".")
		}
		for name, text := range f.s.playValues(&value, value.Terms.Rules) {
			f.values[join(key, name)] = text
		}
	case Time:
		if !value.IsZero() {
			f.values[key] = value.Time.Format(time.RFC3339)
		}
	case Size:
		f.values[key] = value.exact()
	case []string:
		if len(value) > 0 {
			f.values[key] = strings.Join(value, ", ")
		}
	case []Stage:
		// A tournament without stages of its own shares those of finals.
		if shared := len(value) > 0 && len(f.s.Finals) > 0 && &value[0] == &f.s.Finals[0]; shared && strings.HasPrefix(key, "tournament") {
			f.values[key] = "those of finals"
		} else {
			f.addParts(key, v)
		}
	default:
		f.addParts(key, v)
	}
}

func (f *flat) addParts(key string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		f.add(key, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("json") != "-" {
				f.add(join(key, field.Tag.Get("json")), v.Field(i))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			f.add(fmt.Sprintf("%s[%d]", key, i), v.Index(i))
		}
	case reflect.Map:
		for name, value := range v.Seq2() {
			f.values[join(key, name.String())] = fmt.Sprintf("%q", value)
		}
	default:
		// A stage leaves at 0 what its format decides.
		if !v.IsZero() || !strings.Contains(key, "[") {
			f.values[key] = fmt.Sprint(v)
		}
	}
}

// exact is String, unless that rounds, which could hide a change.
func (s Size) exact() string {
	var shown Size
	switch {
	case shown.UnmarshalJSON([]byte(s.String())) == nil && shown == s:
		return s.String()
	case s%mebibyte == 0:
		return fmt.Sprintf("%d MiB", s/mebibyte)
	}
	return fmt.Sprintf("%d B", int64(s))
}

func join(prefix, name string) string { return strings.Trim(prefix+"."+name, ".") }

func (s *Settings) playValues(p *Play, rules json.RawMessage) Values {
	values := Values{"preset": p.Terms.Preset, "seats": strconv.Itoa(p.Seats)}
	for _, part := range ClockParts(p.Terms.Clock.Clock()) {
		values["clock."+part.Key] = part.Time.String()
	}
	for _, m := range p.Pool {
		values["maps."+m.Name] = "the game's own"
	}
	for name, file := range p.mapFiles {
		values["maps."+config.MapName(file)] = "a file, " + digest(s.Files[name])
	}
	values.addJSON("rules", rules)
	return values
}

// maxShownRule is the longest list or text that is shown, and not summed up.
const maxShownRule = 80

// addJSON gives a key to each member of an object, and to each object in a short list.
func (v Values) addJSON(key string, data json.RawMessage) {
	const maxListed = 32
	var members map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case bytes.HasPrefix(data, []byte("{")) && jsonv1.Unmarshal(data, &members) == nil:
		for name, member := range members {
			v.addJSON(key+"."+name, member)
		}
	case bytes.HasPrefix(data, []byte("[{")) && jsonv1.Unmarshal(data, &items) == nil && len(items) <= maxListed:
		for i, item := range items {
			v.addJSON(fmt.Sprintf("%s[%d]", key, i), item)
		}
	case len(data) > maxShownRule:
		v[key] = "a long value, " + digest(data)
	case len(data) > 0:
		v[key] = string(data)
	}
}

func digest(data []byte) string { return fmt.Sprintf("#%.4x", sha256.Sum256(data)) }
