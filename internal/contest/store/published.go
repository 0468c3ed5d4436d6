package store

// Published is what teams were last given of the ladder's terms, against which a patch is told.
type Published struct {
	// Opens is when they were to be given out, or 0 for at once.
	Opens  Millis            `json:"opens,omitempty"`
	Values map[string]string `json:"values"`
	// Patches holds the ids of the announcements that have told of changes to them.
	Patches []int64 `json:"patches,omitempty"`
}
