# Put netduel.yaml in ./config, and its passwords in ./secrets.env. Then see docs/hosting.md.
services:
  netduel:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    env_file:
      - path: secrets.env
        required: false
    volumes:
      # A folder rather than the file, so that a reload sees what an editor has replaced.
      - ./config:/etc/netduel:ro
      - data:/var/lib/netduel
    # For the site, set web.listen to "0.0.0.0:8080" and publish it:
    # ports: ["127.0.0.1:8080:8080"]
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1g

volumes:
  data:
