package api

import "cmp"

// RatingsChoice says what a change of the ladder's rules does to the ratings.
type RatingsChoice string

// The choices. With ResetRatings, rules that were in force before get their own ratings back.
const (
	KeepRatings  RatingsChoice = "keep"
	ResetRatings RatingsChoice = "reset"
)

// SettingsFile is the contest.toml that is in force.
type SettingsFile struct {
	Text string `json:"text"`
}

// SettingsDraft names the settings to preview.
type SettingsDraft struct {
	// Text is to take the place of the server's file. Without it, that file is read again.
	Text *string `json:"text,omitempty"`
}

// SettingsOrder applies a draft.
type SettingsOrder struct {
	SettingsDraft
	// Preview is the ID of the draft's preview.
	Preview string `json:"preview"`
	// Ratings is needed if the preview has more than one outcome.
	Ratings RatingsChoice `json:"ratings,omitempty"`
}

// SettingChange is a key whose value in force would change. Old or New is "" where it has none.
type SettingChange struct {
	Key string `json:"key"`
	Old string `json:"old"`
	New string `json:"new"`
}

// SettingsPreview says what a draft would do.
type SettingsPreview struct {
	// ID is good for as long as the draft, the settings in force and the kinds of effect stay the same.
	ID      string          `json:"id"`
	Changes []SettingChange `json:"changes"`
	// Effects follow whatever becomes of the ratings.
	Effects []SettingsEffect `json:"effects"`
	// Outcomes has one for each choice of ratings, or just one if there is nothing to choose.
	Outcomes []SettingsOutcome `json:"outcomes"`
	// Refusals say why the draft cannot be applied now.
	Refusals []string `json:"refusals"`
}

// SettingsEffect is a consequence of a change.
type SettingsEffect struct {
	// Kind is a short name for programs, such as "entries-freeze", and Text a sentence.
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// SettingsOutcome is what follows from one choice of ratings.
type SettingsOutcome struct {
	Ratings RatingsChoice    `json:"ratings,omitempty"`
	Effects []SettingsEffect `json:"effects"`
	// Announcement is what everyone is told, if anything.
	Announcement string `json:"announcement,omitempty"`
	// Refusal says why this choice cannot be made.
	Refusal string `json:"refusal,omitempty"`
}

func (c SettingChange) String() string {
	return c.Key + ": " + cmp.Or(c.Old, "(none)") + " → " + cmp.Or(c.New, "(none)")
}
