package teams

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Tag changes the divisions that a team is in.
func (s *Service) Tag(ctx context.Context, who auth.Caller, name string, change api.Tagging) error {
	return s.change(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		remove, err := parseTags(change.Remove...)
		if err != nil {
			return err
		}
		for _, tag := range remove {
			if !slices.Contains(t.Tags, tag) {
				return api.Errorf(api.ErrConflict, "%s does not have the tag %q", t.DisplayName, tag)
			}
		}
		tags, err := addTags(slices.DeleteFunc(slices.Clone(t.Tags), func(tag string) bool { return slices.Contains(remove, tag) }), change.Add...)
		if err != nil || slices.Equal(tags, t.Tags) {
			return err
		}
		tx.SetTags(t.ID, tags)
		tx.AuditTeam("tag", t, "now "+cmp.Or(strings.Join(tags, " "), "none"))
		s.ladder.TeamsChanged(tx)
		return nil
	})
}

// parseTags takes lists as people write them in a cell, with commas, semicolons, bars or spaces.
func parseTags(lists ...string) (tags []string, err error) {
	for _, word := range strings.FieldsFunc(strings.Join(lists, ","), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|", r) }) {
		tag, err := api.CleanTag(word)
		if err != nil {
			return nil, err
		}
		tags = append(tags, tag)
	}
	return tags, nil
}

// addTags returns the union, sorted.
func addTags(tags []string, lists ...string) ([]string, error) {
	added, err := parseTags(lists...)
	if err != nil {
		return nil, err
	}
	if tags = slices.Compact(slices.Sorted(slices.Values(append(added, tags...)))); len(tags) > api.MaxTags {
		return nil, api.Errorf(api.ErrInvalid, "a team has at most %d tags", api.MaxTags)
	}
	return tags, nil
}
