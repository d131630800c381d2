//go:build !linux

package command

func arguments(int) string { return "" }
