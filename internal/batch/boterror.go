package batch

// BotError stops a run because a bot does not build, or cannot play.
type BotError struct{ Err error }

func (e BotError) Error() string { return e.Err.Error() }
func (e BotError) Unwrap() error { return e.Err }
