terraform {
required_providers {
aws = { source = "registry.terraform.io/hashicorp/aws" }
 }
}
provider "aws" {
region="eu-central-1"
access_key="a"
secret_key="b"
skip_credentials_validation=true
skip_metadata_api_check=true
skip_requesting_account_id=true
max_retries=1
 }
resource "terraform_data" "later" {
  }

resource "aws_elasticache_replication_group" "c0" {
  replication_group_id = "g"
  description = "d"
  node_type = "cache.t3.micro"
  num_cache_clusters = 2
  automatic_failover_enabled = true
  multi_az_enabled = true
}
resource "aws_elasticache_cluster" "c2" {
  cluster_id = "c"
  engine = "memcached"
  node_type = "cache.t3.micro"
  num_cache_nodes = 2
  az_mode = "cross-az"
}
resource "aws_sqs_queue" "c3" {
  name_prefix = "q"
  fifo_queue = true
  content_based_deduplication = true
}
resource "aws_mq_broker" "c14" {
  broker_name = "b"
  engine_version = "3.13"
  host_instance_type = "mq.t3.micro"
  user {
    username = "user"
    password = "made-up-password"
  }
  engine_type = "ActiveMQ"
  logs {
    audit = "true"
  }
}
resource "aws_eks_cluster" "c20" {
  name = "c"
  role_arn = "arn:aws:iam::123456789012:role/r"
  vpc_config {
    subnet_ids = ["subnet-1"]
  }
  compute_config {
    enabled = true
  }
  storage_config {
    block_storage {
      enabled = true
    }
  }
  kubernetes_network_config {
    elastic_load_balancing {
      enabled = true
    }
  }
}
