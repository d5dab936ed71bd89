# Two Vitrine processes behind nginx, on one PostgreSQL and one S3 bucket. See docs/deployment.md.
services:
  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["3000:3000"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      app: { condition: service_healthy }
    networks:
      default: { ipv4_address: 172.30.40.2 }

  app:
    build: .
    restart: unless-stopped
    deploy: { replicas: 2 }
    stop_grace_period: 45s
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: "3000"
      VITRINE_DATA_DIR: /data
      TRUSTED_PROXIES: 172.30.40.2
      DATABASE_URL: postgres://vitrine:${POSTGRES_PASSWORD:?set it in .env}@postgres/vitrine
      Artifacts__PublicBaseUrl: ${Artifacts__PublicBaseUrl:-http://localhost:3000}
      Artifacts__StorageProvider: S3
      Artifacts__S3PublicEndpoint: ${Artifacts__PublicBaseUrl:-http://localhost:3000}
      AWS_ENDPOINT_URL: http://s3:8333
      AWS_ACCESS_KEY_ID: vitrine
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?set it in .env}
    depends_on:
      postgres: { condition: service_healthy }
      bucket: { condition: service_completed_successfully }

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: vitrine
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "vitrine"]
      interval: 3s
      retries: 30

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: server -s3 -ip=s3 -ip.bind=0.0.0.0 -volume.max=0 -master.volumeSizeLimitMB=1024 -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: vitrine
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    volumes: ["s3:/data"]
    healthcheck:
      test: ["CMD", "wget", "-q", "--spider", "http://127.0.0.1:8333/healthz"]
      interval: 3s
      retries: 30

  # Vitrine never creates a bucket.
  bucket:
    image: chrislusf/seaweedfs:4.18
    entrypoint: ["sh", "-c", "echo 's3.bucket.create -name vitrine-artifacts' | weed shell -master=s3:9333 || true"]
    depends_on:
      s3: { condition: service_healthy }

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.40.0/24, ip_range: 172.30.40.128/25 }]

volumes:
  postgres:
  s3:
