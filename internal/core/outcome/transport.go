package outcome

import (
	"context"
	"database/sql/driver"
	"io"
	"net"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"syscall"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Some failures have no type, or none that can be named here: it is unexported, or
// its package would be a dependency. They are known by type name or by text.
var (
	transportType = regexp.MustCompile(`^\*?(http\.http2|http2\.)(StreamError|GoAwayError|ConnectionError|connError)$|^\*retry\.TimeoutError$`)
	transportText = regexp.MustCompile(`^(rate: Wait\(n=\d+\) would exceed context deadline$|http2: |net/http: (request canceled|HTTP/1.x transport connection broken))`)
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
		return e == syscall.ECONNREFUSED || e == syscall.ECONNRESET || e == syscall.ECONNABORTED || e == syscall.EPIPE ||
			e == syscall.EHOSTUNREACH || e == syscall.ENETUNREACH || e.Timeout()
	case interface{ GRPCStatus() *status.Status }:
		code := e.GRPCStatus().Code()
		return code == codes.Unavailable || code == codes.DeadlineExceeded || code == codes.Canceled
	case awsError:
		code := e.Code()
		return code == "RequestError" || code == "RequestCanceled" || code == "ResponseTimeout" || code == "ReadError"
	case interface{ Timeout() bool }:
		return e.Timeout()
	}
	switch err { //nolint:errorlint // as above
	case context.Canceled, io.EOF, io.ErrUnexpectedEOF, net.ErrClosed, driver.ErrBadConn, http.ErrHandlerTimeout:
		return true
	}
	return transportType.MatchString(reflect.TypeOf(err).String()) || transportText.MatchString(err.Error())
}

// awsError is an error of aws-sdk-go v1, which has no Unwrap.
type awsError interface {
	Code() string
	OrigErr() error
}
