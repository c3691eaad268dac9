# What it means that a resource is destroyed, replaced or created. Of the rules of one kind, the first that fits is
# applied. See docs/risk-rules.md.
version: 1
lists:
  # A type is named after its last words: `…_bucket` is a bucket, and `…_bucket_policy` is not.
  stores: >-
    $published_stateful_types *_{bucket,database,dataset,datastore,disk,file_system,filesystem}
    *_{ledger,snapshot,table,keyspace,volume,user_pool,vault}
    *_{db,rds,docdb,neptune,redshift,memorydb,elasticache,msk,kafka,alloydb,kusto,redis,postgresql,mongo,dsql}_cluster
    *_{db,database,bigtable,spanner,filestore,redis,memorystore,mssql_managed,influxdb_db}_instance
    *_{mssql,mysql,postgresql}{,_flexible}_server *_{opensearch,elasticsearch,opensearchservice,codeartifact}_domain
    *_replication_group *_serverless_cache *_opensearchserverless_collection *_redshiftserverless_namespace
    *_ecr_repository *_codecommit_repository *_codeartifact_repository *_artifact_registry_repository github_repository
    aws_{cloudwatch_log_group,kinesis_stream,mq_broker}
    aws_{prometheus_workspace,organizations_account,cloudformation_stack} aws_directory_service_directory
    awscc_rds_db_cluster azurerm_storage_{account,container,share,data_lake_gen2_filesystem}
    azurerm_cosmosdb_{account,*_container,*_collection,*_graph}
    azurerm_{resource_group,container_registry,log_analytics_workspace}
    azurerm_{redis_cache,eventhub,eventhub_namespace,search_service}
    azurerm_{synapse_workspace,synapse_sql_pool,databricks_workspace,app_configuration,servicebus_namespace}
    google_{project,logging_project_bucket_config}
    kubernetes_{namespace,persistent_volume,persistent_volume_claim}{,_v1} kubernetes_custom_resource_definition
    *_{event_data,key_value,policy,feature_online,fhir,dicom}_store
    *_{hl7_v2,consent,annotation,reference,sequence,variant,engine_data}_store *_{msk,kafka}_topic
    *_{sagemaker_feature_group,sagemaker_domain,securitylake_data_lake}
    *_{neptunegraph_graph,kendra_index,s3vectors_index}
    *_{rekognition_collection,grafana_workspace,ecrpublic_repository,ecr_public_repository}
    aws_{cloudsearch_domain,media_store_container,kinesis_video_stream}
    aws_{cloudwatch_event_archive,dynamodb_table_replica,fsx_backup} aws_{ebs,db,rds_cluster}_snapshot_copy
    aws_{cloudformation_stack_set_instance,fsx_ontap_storage_virtual_machine,workmail_organization}
    awscc_{aps_workspace,events_archive,kinesisvideo_stream,directoryservice_simple_ad}
    azurerm_{managed_redis,data_factory,application_insights}
    azurerm_{monitor_workspace,machine_learning_workspace,iothub,subscription}
    azurerm_{healthcare_fhir_service,healthcare_dicom_service,healthcare_service}
    azurerm_{purview_account,aadb2c_directory,elastic_san}
    azurerm_{active_directory_domain_service,elastic_cloud_elasticsearch}
    azurerm_{cosmosdb_cassandra_datacenter,storage_data_lake_gen2_path} google_{alloydb,filestore,netapp}_backup
    google_{looker,lustre,parallelstore,data_fusion,secure_source_manager}_instance
    google_{sourcerepo,secure_source_manager}_repository
    google_logging_{folder,organization,billing_account}_bucket_config
    google_{dataproc_metastore_service,vertex_ai_featurestore}
    google_{vertex_ai_index,active_directory_domain,identity_platform_tenant}
    google_{oracle_database_db_system,vector_search_collection,vmwareengine_private_cloud,apigee_organization}
    *_{msk_serverless,docdbelastic,redis_enterprise,cosmosdb_cassandra}_cluster
    *_{memorydb_multi_region,cloud_vm,autonomous_vm,exadb_vm}_cluster *_{glue,schemas,eventschemas}_registry
    aws_codecatalyst_source_repository *_{knowledge_base,data_set,storage_pool,geofence_collection,mail_manager_archive}
    *_{customerprofiles,cases}_domain azurerm_netapp_pool
    azurerm_{postgresql_flexible_server_backup,vmware_private_cloud,batch_account,automation_account,digital_twins_instance}
    google_{storage_folder,storage_managed_folder,firebase_database_instance,biglake_catalog,container_registry}
    google_workstations_workstation *_s3tables_namespace *_volume_group_*
  lookalikes: >-
    *_route_table aws_glue_catalog_{table,database} aws_athena_database *_attached_disk *_customer_managed_key
    azurerm_log_analytics_workspace_table
    google_compute_backend_bucket
    azurerm_data_protection_backup_{policy,instance}_*
  # The kinds of well-known custom resources, as manifests name them.
  manifest_routes: >-
    kubernetes_{*route,virtual_service,certificate,issuer,cluster_issuer,application,kustomization,helm_release,rollout}
  manifest_stores: kubernetes_{cluster,kafka,postgresql,elasticsearch,rabbitmq_cluster,volume_snapshot}
  machines: >-
    aws_instance awscc_ec2_instance google_compute_instance azurerm_{linux_,windows_,}virtual_machine
    aws_lightsail_instance awscc_lightsail_instance google_compute_instance_from_template
    google_{workbench,notebooks}_instance aws_{sagemaker_notebook_instance,spot_instance_request,workspaces_workspace}

rules:
  - id: key-destroyed
    compare: destroyed
    kind: data_loss
    severity: high
    says: what it encrypted can no longer be read
    types: >-
      aws{,cc}_kms_key aws_kms_{external,replica}_key google_kms_crypto_key{,_version} azurerm_key_vault_key
      awscc_kms_replica_key aws_kms_replica_external_key *_paymentcryptography_key *_hardware_security_module{,_key}
      aws_cloudhsm_v2_cluster azurerm_disk_encryption_set
  - id: store-destroyed
    compare: destroyed
    kind: data_loss
    severity: high
    says: the data in it goes with it
    types: $stores $manifest_stores
    except_types: $lookalikes
    unless:
      skip_destroy: "true"
      deletion_policy: ABANDON
      archive_on_destroy: "true"
      engine: memcached
      master_instance_name: "?*"
      replicate_source_db: "?*"
      create_mode: Replica
      view: "?*"
      spec.persistent_volume_reclaim_policy: Retain
  - id: queue-destroyed
    compare: destroyed
    kind: data_loss
    says: the messages that wait in it are lost
    types: >-
      *_sqs_queue azurerm_{servicebus,storage}_queue azurerm_servicebus_{topic,subscription}
      google_pubsub_{topic,subscription} google_cloud_tasks_queue google_pubsub_lite_{topic,subscription}
  - id: catalogue-destroyed
    compare: destroyed
    kind: data_loss
    says: what is defined or published in it is lost
    types: >-
      aws_{glue_catalog_database,athena_database} azurerm_shared_image{,_gallery}
      google_{dataplex_lake,data_catalog_taxonomy}
  - id: secret-destroyed
    compare: destroyed
    kind: data_loss
    says: its value and its versions are lost
    types: >-
      aws{,cc}_secretsmanager_secret google_secret_manager_secret azurerm_key_vault_{secret,certificate}
      google_secret_manager_regional_secret
  - id: secure-parameter-destroyed
    compare: destroyed
    kind: data_loss
    says: its value and its versions are lost
    types: aws_ssm_parameter
    on: delete
    when: {type: SecureString}
  - id: machine-destroyed
    compare: destroyed
    kind: outage
    says: it stops, and what is on its own disks is lost
    on: delete replace
    types: $machines
  - id: service-destroyed
    compare: destroyed
    kind: outage
    severity: high
    says: what it serves is down from then on, or until its successor is ready
    on: delete replace
    types: >-
      aws_{lb,alb,elb,cloudfront_distribution,eks_cluster,ecs_service,ecs_cluster,api_gateway_rest_api,apigatewayv2_api}
      aws_{route53_zone,vpc,ec2_transit_gateway,nat_gateway,internet_gateway,vpn_connection,vpn_gateway,dx_connection}
      aws_{apprunner_service,elastic_beanstalk_environment,globalaccelerator_accelerator,appsync_graphql_api}
      awscc_{elasticloadbalancingv2_load_balancer,cloudfront_distribution,eks_cluster,ecs_service,ecs_cluster}
      awscc_{apigateway_rest_api,route53_hosted_zone,ec2_vpc,ec2_nat_gateway,ec2_internet_gateway,ec2_transit_gateway}
      azurerm_{kubernetes_cluster,application_gateway,lb}
      azurerm_{firewall,api_management,container_app,container_app_environment}
      azurerm_{linux,windows}_{web,function}_app azurerm_{,private_}dns_zone
      azurerm_virtual_network{,_gateway,_gateway_connection}
      azurerm_{nat_gateway,service_plan,cdn_frontdoor_profile,cdn_frontdoor_endpoint,express_route_circuit}
      google_{container_cluster,cloud_run_service,cloud_run_v2_service,dns_managed_zone,composer_environment}
      google_compute_{network,router,router_nat,vpn_tunnel,forwarding_rule,global_forwarding_rule}
      kubernetes_{service,ingress,deployment,stateful_set}{,_v1} helm_release awscc_{apigatewayv2_api,apprunner_service}
      awscc_{appsync_graph_ql_api,elasticbeanstalk_environment,globalaccelerator_accelerator}
      awscc_directconnect_connection
      *_{transfer_server,mwaa_environment,amplify_app,redshiftserverless_workgroup,acmpca_certificate_authority}
      aws_{lightsail_lb,lightsail_container_service}
      aws_{lightsail_distribution,ec2_client_vpn_endpoint,route53domains_domain}
      azurerm_{frontdoor,cdn_profile,cdn_endpoint,traffic_manager_profile}
      azurerm_{static_web_app,app_service,app_service_plan,app_service_environment_v3}
      azurerm_{function_app,function_app_flex_consumption,logic_app_standard,virtual_hub}
      azurerm_{virtual_wan,signalr_service,web_pubsub,nginx_deployment}
      azurerm_{spring_cloud_service,spring_cloud_app,cognitive_account,ai_services}
      google_{compute_interconnect,compute_interconnect_attachment,apigee_instance}
      google_{apigee_environment,privateca_certificate_authority,privateca_ca_pool}
  - id: part-destroyed
    compare: destroyed
    kind: outage
    says: what relies on it fails from then on, or until its successor is ready
    on: delete replace
    types: >-
      aws_{lb_listener,alb_listener,lb_target_group,subnet,vpc_peering_connection,ec2_transit_gateway_vpc_attachment}
      aws_{lambda_function,eks_node_group,autoscaling_group,rds_cluster_instance,efs_mount_target,vpc_endpoint}
      aws_{api_gateway_stage,apigatewayv2_stage,api_gateway_domain_name,apigatewayv2_domain_name,acm_certificate}
      aws_{cognito_user_pool_client,sns_topic,kinesis_firehose_delivery_stream,sfn_state_machine}
      awscc_{lambda_function,ec2_subnet,elasticloadbalancingv2_listener,eks_nodegroup,sns_topic}
      azurerm_{subnet,virtual_network_peering,private_endpoint,kubernetes_cluster_node_pool}
      azurerm_{linux,windows}_virtual_machine_scale_set google_compute_{subnetwork,network_peering,backend_service}
      google_compute_{url_map,instance_group_manager,region_instance_group_manager}
      google_{container_node_pool,cloudfunctions_function,cloudfunctions2_function,service_networking_connection}
      kubernetes_daemon_set{,_v1} kubernetes_daemonset
      *_{cluster,gateway,load_balancer,custom_domain,domain_mapping,identity_pool,node_pool,vpn_connection}
      *_{target_https_proxy,target_http_proxy,openid_connect_provider,saml_provider} aws_{db_proxy,sagemaker_endpoint}
      *_{vpc_link,private_virtual_interface,transit_virtual_interface}
      *_{vpc_attachment,peering_attachment,vpc_endpoint,vpc_endpoint_service}
      *_{resolver_endpoint,mount_target,fargate_profile,user_pool_domain}
      *_{event_bus,vpclattice_service,vpclattice_service_network,vpclattice_listener}
      *_{globalaccelerator_listener,globalaccelerator_endpoint_group,efs_access_point}
      *_{db_proxy_endpoint,ses_domain_identity,email_identity}
      aws_{alb_target_group,docdb_cluster_instance,neptune_cluster_instance}
      aws_{dms_replication_instance,dx_gateway_association,lambda_function_url}
      aws_{cognito_identity_provider,service_discovery_service}
      aws_{service_discovery_private_dns_namespace,batch_job_queue,mskconnect_connector}
      awscc_{apigateway,apigatewayv2}_{stage,domain_name}
      awscc_{autoscaling_auto_scaling_group,certificatemanager_certificate,cognito_user_pool_client}
      awscc_{ec2_vpc_peering_connection,ec2_transit_gateway_attachment}
      awscc_{elasticloadbalancingv2_target_group,kinesisfirehose_delivery_stream}
      awscc_{stepfunctions_state_machine,rds_db_proxy,sagemaker_endpoint,iam_oidc_provider,lambda_url}
      azurerm_{virtual_hub_connection,vpn_gateway_connection}
      azurerm_{express_route_connection,express_route_circuit_peering,private_link_service}
      azurerm_{container_group,orchestrated_virtual_machine_scale_set,virtual_machine_scale_set}
      azurerm_{cognitive_deployment,api_management_api,bastion_host}
      azurerm_{cdn_frontdoor_origin_group,lb_backend_address_pool}
      azurerm_{private_dns_resolver,private_dns_resolver_inbound_endpoint,mssql_failover_group}
      azurerm_{eventgrid_topic,eventgrid_domain,logic_app_workflow}
      azurerm_{stream_analytics_job,notification_hub,relay_namespace}
      google_compute_{region_backend_service,region_url_map,backend_bucket,target_pool}
      google_compute_{target_tcp_proxy,target_ssl_proxy,service_attachment,router_peer}
      google_compute_shared_vpc_{host,service}_project
      google_{vpc_access_connector,memcache_instance,alloydb_instance,vertex_ai_endpoint}
      google_{network_connectivity_hub,network_connectivity_spoke}
      google_{compute_managed_ssl_certificate,certificate_manager_certificate}
      aws_{vpc_peering_connection,ec2_transit_gateway_vpc_attachment,ec2_transit_gateway_peering_attachment}_accepter
      *_{listener,forwarding_rule,target_*_proxy,web_app,function_app,endpoint_access,cluster_endpoint,core_network}
      *_{tenant_distribution,multitenant_distribution,access_point,express_gateway_service,worker_pool,nat_address}
      *_{vpn_attachment,connect_attachment,route_server,resolver_outbound_endpoint,failover_group,elasticpool}
      *_{virtual_network_peering,managed_private_endpoint,edge_cache_service,app_engine_application,connect_instance}
      aws_{appsync_api,verifiedaccess_endpoint,dx_lag,vpclattice_target_group} awscc_lightsail_{container,distribution}
      azurerm_{eventgrid_namespace,eventgrid_system_topic,communication_service,notification_hub_namespace}
      awscc_{appsync_api,batch_job_queue,ec2_verified_access_endpoint,servicediscovery_service}
      *_public_virtual_interface *_{private_connection,router_interface,odb_network,hosting_backend}
    except_types: $stores google_cloudbuild_*
  # Even a successor that comes first has another address.
  - id: address-released
    compare: destroyed
    kind: outage
    says: its address is given up
    types: >-
      aws_eip awscc_ec2_eip azurerm_public_ip google_compute_{,global_}address *_lightsail_static_ip
      azurerm_public_ip_prefix
  - id: route-destroyed
    compare: destroyed
    kind: outage
    says: traffic no longer finds its way
    on: delete
    types: >-
      aws_{route,route53_record} azurerm_{,private_}dns_{a,aaaa,cname}_record azurerm_dns_{mx,ns}_record azurerm_route
      google_dns_record_set google_compute_route azurerm_private_dns_zone_virtual_network_link
      aws_{lb_listener_rule,lambda_event_source_mapping,volume_attachment,api_gateway_base_path_mapping}
      aws{,cc}_ec2_transit_gateway_route{,_table_association,_table_propagation}
      *_{vpn_connection_route,eip_association,api_mapping} *_resolver_rule{,_association}
      aws_{route_table_association,route53_zone_association,alb_listener_rule,apigatewayv2_route,api_gateway_method}
      aws_{lb_listener_certificate,autoscaling_attachment,sns_topic_subscription,internet_gateway_attachment,eks_addon}
      aws_ec2_client_vpn_{route,network_association}
      awscc_{ec2_route,ec2_subnet_route_table_association,ec2_vpc_gateway_attachment,ec2_volume_attachment}
      awscc_{route53_record_set,elasticloadbalancingv2_listener_rule,lambda_event_source_mapping}
      awscc_{sns_subscription,apigatewayv2_route,eks_addon} azurerm_{lb_rule,lb_outbound_rule,cdn_frontdoor_route}
      azurerm_{cdn_frontdoor_origin,app_service_custom_hostname_binding,virtual_machine_data_disk_attachment}
      azurerm_subnet_{nat_gateway,route_table}_association
      azurerm_{nat_gateway_public_ip_association,private_dns_resolver_forwarding_rule}
      azurerm_{traffic_manager_*_endpoint,eventgrid_*event_subscription,app_service_virtual_network_swift_connection}
      google_{compute_attached_disk,eventarc_trigger,certificate_manager_certificate_map_entry}
      google_network_services_{http,grpc,tcp,tls}_route
      *_{custom_domain_association,amplify_domain_association,appsync_domain_name} awscc_amplify_domain
      *_{lb_attachment,elb_attachment,vpn_gateway_attachment,disk_attachment,cloudwatch_event_target,route_table_route}
      *_{endpoint_route_table_association,private_dns_zone_group,virtual_network_link,envgroup_attachment}
      azurerm_lb_{probe,nat_rule} azurerm_network_interface_*backend_address_pool_association
      awscc_apigateway_{base_path_mapping,method} $manifest_routes
    unless: {type: TXT CAA, name: _*, protocol: email* sms}
  - {id: api-disabled, compare: destroyed, kind: outage, says: the API is switched off for the project, on: delete,
     types: google_project_service, when: {disable_on_destroy: "true"}}

  - {id: identity-destroyed, compare: destroyed, kind: outage, severity: low, says: whatever still acts as it fails,
     types: "aws_iam_role awscc_iam_role google_service_account azurerm_user_assigned_identity"}
  - id: federation-destroyed
    compare: destroyed
    kind: outage
    says: those who sign in through it no longer can
    types: google_iam_{workload_identity,workforce}_pool_provider google_iam_workforce_pool
    on: delete replace
  - id: dependency-destroyed
    compare: destroyed
    kind: outage
    says: whatever still uses it fails
    types: >-
      aws{,cc}_{kms,lambda}_alias kubernetes_secret{,_v1} google_{sql,alloydb}_user aws{,cc}_{elasticache,memorydb}_user
      aws{,cc}_ecs_capacity_provider aws{,cc}_cloudfront_{origin_access_control,key_group}
      aws_{cloudfront_origin_access_identity,api_gateway_authorizer,apigatewayv2_authorizer}
      aws{,cc}_eks_pod_identity_association
      azurerm_{firewall_policy_rule_collection_group,app_service_certificate_binding,federated_identity_credential}
      *_{iam_instance_profile,identity_provider_config} azurerm_eventhub_consumer_group
      azurerm_{mssql,postgresql}_virtual_network_rule kubernetes_service_account{,_v1} awscc_apigateway{,v2}_authorizer
    on: delete
