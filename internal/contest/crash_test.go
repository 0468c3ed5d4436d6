package contest_test

func server([]string) {}
