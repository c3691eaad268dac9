terraform untaint aws_ebs_volume.data
