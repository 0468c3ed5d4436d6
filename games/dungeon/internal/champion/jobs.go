package champion

// task is what an adventurer is about. It is also the reason given for its move.
type task string

const (
	looting   task = "loot"
	exploring task = "explore"
	healing   task = "heal"
	hunting   task = "hunt"
	banking   task = "bank the gold"
	pooling   task = "pool the gold"
	escorting task = "escort"
	blocking  task = "hold a portal"
)

// job is a task with the way to it. The zero job is to wait.
type job struct {
	task  task
	route *route
	// hold is whether to stop short of going through the portal that the route leads to.
	hold bool
}

// assignJobs goes from the most pressing need to the least.
func (b *bot) assignJobs() {
	b.assignHunts()
	for who, m := range b.party {
		if visits := b.planner.tours[who]; m.job.task == "" && len(visits) > 0 {
			s := &b.planner.stops[visits[0]]
			m.job = job{task: s.task, route: s.route}
		}
	}
	b.assignPortals()
}

// next returns the tile that a job would have an adventurer move into, or nowhere if it should stand.
func (j *job) next(w *world, from tile) tile {
	if j.route == nil || from == j.route.goal {
		return nowhere
	}
	if next := j.route.next[from]; !j.hold || !w.openPortal(next) {
		return next
	}
	return nowhere
}
