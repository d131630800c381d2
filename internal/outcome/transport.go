package outcome

import (
	"context"
	"database/sql/driver"
	"io"
	"net"
	"net/url"
	"syscall"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// isTransport reports whether err itself, not an error inside it, means that a
// request did not get through. net.Error is no guide: errors from parsing an
// address or opening a file implement it too.
func isTransport(err error) bool {
	switch e := err.(type) { //nolint:errorlint // Of walks the tree
	case *url.Error:
		return e.Op != "parse"
	case *net.OpError:
		return true
	case *net.DNSError:
		return !e.IsNotFound
	case syscall.Errno:
		return e == syscall.ECONNREFUSED || e == syscall.ECONNRESET || e == syscall.EPIPE || e.Timeout()
	case interface{ GRPCStatus() *status.Status }:
		code := e.GRPCStatus().Code()
		return code == codes.Unavailable || code == codes.DeadlineExceeded || code == codes.Canceled
	case interface{ Timeout() bool }:
		return e.Timeout()
	}
	switch err { //nolint:errorlint // as above
	case context.Canceled, io.EOF, io.ErrUnexpectedEOF, net.ErrClosed, driver.ErrBadConn:
		return true
	}
	return false
}
