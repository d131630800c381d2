resource "example_instance" "web" { # warning: not checked ... 503
  name    = "web"
  image   = "debian-31"   # warning: not checked ... 503
  subnets = ["subnet-ap"] # warning: not checked ... 503
}
