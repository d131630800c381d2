package sim_test

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// net is a value of the one resource type. The zero value stands for null.
// The fields are in the order in which Terraform encodes them.
type net struct {
	ID        netID  `json:"id" msgpack:"id"`
	Name      string `json:"name" msgpack:"name"`           // must be available
	Peer      string `json:"peer" msgpack:"peer"`           // if set, a net that must exist
	Pinned    bool   `json:"pinned" msgpack:"pinned"`       // may be deleted, but not replaced
	Port      int    `json:"port" msgpack:"port"`           // unless it is 0, no other net may have it
	Protected bool   `json:"protected" msgpack:"protected"` // may be neither
	Size      int    `json:"size" msgpack:"size"`           // counts against the quota
	Zone      string `json:"zone" msgpack:"zone"`           // forces a replacement
}

func (n net) exists() bool { return n != net{} }

func (n net) withID(id netID) net { n.ID = id; return n }

func (n net) String() string {
	if !n.exists() {
		return "null"
	}
	return fmt.Sprintf("{%s %q size=%d zone=%s%s%s%s%s}", cmp.Or(n.ID, "-"), n.Name, n.Size, n.Zone,
		when(n.Peer != "", " peer="+n.Peer), when(n.Port != 0, fmt.Sprint(" port=", n.Port)), when(n.Pinned, " pinned"), when(n.Protected, " protected"))
}

func (n net) fields() cloud.Fields {
	return cloud.Fields{
		"name": n.Name, "peer": n.Peer, "size": strconv.Itoa(n.Size), "zone": n.Zone, "port": strconv.Itoa(n.Port),
		"pinned": when(n.Pinned, "yes"), "protected": when(n.Protected, "yes"),
	}
}

func fromFields(id netID, f cloud.Fields) net {
	if f == nil {
		return net{}
	}
	return net{id, f["name"], f["peer"], f["pinned"] != "", must(strconv.Atoi(f["port"])), f["protected"] != "", f.Size(), f["zone"]}
}

func (n net) encode() *tfprotov5.DynamicValue {
	if !n.exists() {
		return &tfprotov5.DynamicValue{MsgPack: []byte{msgpcode.Nil}}
	}
	return &tfprotov5.DynamicValue{MsgPack: must(msgpack.Marshal(n))}
}

func decode(v *tfprotov5.DynamicValue) (n net) {
	if v != nil {
		must(0, msgpack.Unmarshal(v.MsgPack, &n))
	}
	return n
}

// netID is null if it is empty.
type netID string

const unknownID netID = "?"

var unknownValue = msgpack.RawMessage{msgpcode.FixExt1, 0, 0}

func (id netID) EncodeMsgpack(e *msgpack.Encoder) error {
	switch id {
	case "":
		return e.EncodeNil()
	case unknownID:
		return e.Encode(unknownValue)
	}
	return e.EncodeString(string(id))
}

func (id *netID) DecodeMsgpack(d *msgpack.Decoder) error {
	if msgpcode.IsExt(must(d.PeekCode())) {
		*id = unknownID
		return d.Skip()
	}
	return d.Decode((*string)(id))
}

// when returns v or the zero value.
func when[T any](ok bool, v T) (zero T) {
	if ok {
		return v
	}
	return zero
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
