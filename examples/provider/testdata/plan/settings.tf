provider "example" {
  region = "north"
}

provider "example" {
  alias     = "lenient"
  preflight = "warn"
}

resource "example_instance" "blocked" {
  name  = "blocked"
  image = "debian-31" # error: does not exist
}

resource "example_instance" "warned" {
  provider = example.lenient
  name     = "warned"
  image    = "debian-31" # warning: does not exist
}
