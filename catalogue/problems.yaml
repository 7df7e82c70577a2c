# Problem types, with the words that people use for them, their standard answers and ranked advice.
# The advice is model-written. Give a rule `papers` only if their `finding` supports its reason;
# any other paper is `reading`. Each `software` is a package on PyPI, unless it is an address.
# docs/catalogue.md explains each field.
version: 1

problems:
- id: bandwidth
  title: Bandwidth allocation
  measure: each flow's throughput
  traits: {repeated: true}
  names: bandwidth, congestion control, rate control, rate limit, rate limiter, rate allocation,
    tcp, quic, bbr, iperf, goodput, traffic shaping, fair queueing, packet scheduling,
    bottleneck link, link capacity, network utility, internet connection, network capacity,
    broadband, flow control, bufferbloat, mbps, gbps, api quota, network throughput,
    network sharing, shared link, bitrate, share connection, network flow rate, download speed,
    upload speed, internet speed, data rate, link bandwidth, video bitrate, request limit,
    net neutrality, leased line, fq codel, network optimisation, computer network,
    communication network, api user, api call, api client, api request, congested link, fibre line,
    fiber line, video player, network link, network traffic, internet link, home network,
    campus network, office network, data transfer, throughput flow, network congestion, data cap,
    network speed, wan, isp, uplink capacity, cubic reno, udp, network connection, aqm, wfq, ns3,
    sqm, htb, codel, rate controller, flow fairness, stream fairness, host fairness,
    speed limit user, competing flow, stream starve, stream scheduling, bbrv2
  topics: internet, bottleneck, throughput, packet, vpn, ethernet, router, download, rtt, qdisc,
    qos, shaper
  words: flow, link, switch, network, subscriber, upload, uplink, stream, video, connection, rtt,
    cubic, reno, qos, throttle, congestion, sender, rate, speed, fibre, fiber, torrent, traffic,
    mininet, port, pipe, lan, gateway, modem, client, api, request, buffer, dash, abr, cdn,
    gigabit, megabit, netflix, capacity, peer, socket, protocol, host, egress, nic, saturate,
    transfer, backup, 10g, 1g, 100g, kbps, byte, slow, crawl, zoom, adsl, dsl, docsis, pon, line,
    ip, window, elephant, qdisc, policer, shaper, congested, lag, tenant, http, scp, webrtc,
    viewer, interconnect, torrenter, gaming, gamer, youtube, hog, vm, datacenter, ack, loss,
    latency, ping, jitter, voip, downlink, wire, cable, telco, pacing, token bucket, quality
  recipe: links
  advice:
  - notion: proportional
    standard: Proportional fairness
    why: No flow starves. Among 18 flows that could each reach the same rate alone, it loses at
      worst 58% of the throughput, where max-min can lose 80%.
    papers: [kelly1997, bertsimas2011]
  - notion: leximin
    standard: Max-min fairness
    why: No rate can rise without lowering one that is no larger.
    papers: [ogryczak2014]
  - notion: alpha:2
    why: A step from proportional fairness towards max-min; raise α to protect slow flows more.
    papers: [mo2000]
  avoid:
  - notion: jain
    when: {cost: false}
    why: Throttling every flow to the slowest scores a perfect 1 (levelling down). Report it only
      beside throughput.
    papers: [jain1984]

- id: network-routing
  title: Network routing
  measure: each demand's carried traffic, as a share of what it asked for
  names: traffic engineering, network routing, multi commodity, multicommodity, mpls, ospf, bgp,
    sdn, path selection, unsplittable flow, network design, segment routing, traffic matrix,
    optical network, packet routing, multipath, ecmp, route flow, route traffic, network flow,
    software defined, routing, network path, route demand, link utilisation, overlay network, wcmp,
    ucmp, link load, flow path, traffic path, traffic link, next hop, multi wan, mwan3
  topics: backbone, wavelength
  words: path, demand, link, network, topology, flow, wan, tunnel, hop, node, edge, graph, router,
    origin destination, source destination, commodity, capacity, isp, peering, packet, traffic,
    utilisation, datacenter, core, reroute, pair, site, fibre, lsp, shortest path, latency,
    transit, autonomous system, failover, spine, fabric, provisioning
  per: demands
  advice:
  - notion: leximin
    standard: Max-min fairness
    why: It raises the worst-served demand and then fills spare capacity. Single-path routing
      makes it NP-hard.
    papers: [ogryczak2014, kleinberg2001]
  - notion: proportional
    why: It tends to carry more traffic, by giving less to demands that cross many links.
    reading: [kelly1998]

- id: wireless
  title: Wireless scheduling and power control
  measure: each user's data rate
  traits: {repeated: true}
  names: wireless, wi fi, wlan, lte, 5g, 6g, 4g, cellular, base station, resource block,
    beamforming, airtime, ofdma, ofdm, noma, mimo, sinr, cell edge, radio resource, power control,
    transmit power, access point, subcarrier, network slicing, lorawan, gnodeb, enodeb,
    channel allocation, mobile network, cognitive radio, reflecting surface, prb, tdma, csma,
    wimax, cell tower, channel access, sensor network, cell phone, mobile operator, mobile user,
    radio network, subchannel, phone signal, mobile data, channel quality, cellular network,
    power allocation noma, network offloading, traffic offloading, zigbee, v2x, ran slicing,
    signal strength, weak signal, radio channel, frequency band, radio spectrum, cell capacity,
    cell user, antenna user, wireless network, time slot device, uplink power, downlink power,
    lora, ue, snr, handover, downlink, mmwave, femtocell, gnb, mesh network, pf scheduler,
    proportional fair scheduler, mac scheduler, rb allocation, rbg, srsran, ofdma scheduler
  topics: wifi, spectrum, radio, antenna, bluetooth, telecom
  words: channel, uplink, cell, interference, signal, fading, mesh, hotspot, handset, phone,
    mobile, frequency, power, throughput, rate, mac, slot, slice, ran, tower, transmitter,
    receiver, transmission, beam, iot, sensor, device, qoe, offloading, carrier, band, station,
    terminal, reception, d2d, vlc, scheduler, mast, tti, cqi, mcs, ap, ssid, modulation, macrocell,
    hetnet, backhaul, sector, speed, 802, ieee, nr, rf, ris, irs, subscriber, contention, backoff,
    weak, user equipment, attenuation, precoding, multicast, broadcast
  advice:
  - notion: proportional
    standard: Proportional fair scheduling
    why: It uses good channels when they come and still serves the cell edge.
    reading: [yaacoub2014]
  - notion: maxmin
    why: It guarantees the weakest user's rate, though one bad channel can drain the cell.
    reading: [dely2015, zhao2019]
  - notion: alpha:2
    why: It gives weak users more than proportional fairness does, at a cost that α controls.
    papers: [mo2000]
  avoid:
  - notion: jain
    when: {cost: false}
    why: Slowing every user to the cell-edge rate scores a perfect 1 (levelling down).
    papers: [jain1984]

- id: coverage
  title: Drone and relay placement
  measure: the rate or coverage that each ground user gets
  names: uav, drone placement, drone relay, drone coverage, relay placement, aerial base station,
    antenna tilt, trajectory optimisation, sensor placement, flying base station, ground user,
    drone position, area coverage, unmanned aerial, flight path, camera placement
  topics: patrol, drone
  words: relay, coverage, cover, trajectory, placement, position, altitude, hover, aerial, fly,
    ground, swarm, antenna, signal, edge computing, balloon, surveillance, monitor, area, deploy,
    connectivity, quadcopter, blind spot, footprint, airborne, loiter, waypoint, camera, sensing,
    revisit
  advice:
  - notion: alpha:2
    why: It pulls relays towards poorly served users without giving up the crowd, and heuristics
      place them quickly enough to use live.
    papers: [arribas2019, arribas2022]
  - notion: maxmin
    standard: Max-min throughput
    why: It plans the flight for the worst-served user, so all must be within reach.
    papers: [wu2018]
    computation: not convex; successive approximation finds a local optimum
  - notion: worst:0.2
    why: It lifts the poorly covered tail, even when some users are out of reach.

- id: load-balancing
  title: Load balancing
  measure: each server's load, divided by its capacity
  traits: {cost: true, indivisible: true, repeated: true}
  names: load balancing, load balancer, server load, sharding, consistent hashing, haproxy, nginx,
    web server, request routing, hot partition, kafka, vm placement, request server,
    traffic server, reverse proxy, server farm, microservice, spread load, distribute load,
    cassandra, elasticsearch, redis, hot node, hot key, server utilisation, busiest server,
    mapreduce, mpi, ingress, data skew, machine load, node load, worker load, cpu load, job server,
    task server, task processor, traffic instance, traffic replica, traffic backend,
    data centre load, connection server, hotspot server, uneven load, balancer, load evenly,
    load distribution, load imbalance, unbalanced load, shard, least connection,
    weighted round robin, partition consumer, partition assignment, partition broker,
    request backend, request pod, request worker, connection worker, traffic pod, traffic node,
    istio, traefik, uneven usage
  topics: backend, replica, server, proxy, envoy, upstream, rebalance
  words: load, request, node, machine, partition, hotspot, hot, overload, utilisation, cpu,
    instance, database, cache, broker, consumer, worker, thread, processor, core, host, http, web,
    latency, disk, storage, pool, datacenter, data centre, data center, cdn, query, vm, envoy,
    round robin, idle, connection, session, rack, endpoint, hash, key, cluster, traffic, busy,
    straggler, executor, tablet, region server, upstream, app server, pod, swamped, melt, qps, rps,
    hammer, mirror, failover, hypervisor, rank, ring
  per: capacities
  advice:
  - notion: leximin
    why: It relieves the busiest server first, then the next, so no hot spot hides behind another.
    reading: [kleinberg2001]
  - notion: maxmin
    standard: Least peak load
    why: The peak load decides when the system fails.
    reading: [kleinberg2001]

- id: cluster-sharing
  title: Sharing a compute cluster
  measure: each tenant's dominant share, divided by its entitlement
  traits: {repeated: true}
  names: gpu, slurm, kubernetes, k8s, hpc, supercomputer, compute cluster, multi tenant,
    multitenant, dominant resource, drf, fairshare, mesos, hadoop, noisy neighbour, cpu memory,
    cpu time, core hour, node hour, cloud resource, compute resource, compute time, tpu,
    shared cluster, cloud computing, virtual machine, compute quota, compute budget, cpu scheduler,
    cgroup, vcpu, a100, h100, v100, cloud tenant, render farm, compute allocation, cloud quota,
    openstack, databricks, snowflake, compute credit, spark executor, compute node, gpu hour,
    shared server, shared machine, server time, cloud capacity, yarn queue, ci runner, vm tenant,
    ram core, namespace, volcano, kueue, yunikorn, htcondor, resource quota, tenant fairness,
    fair share scheduler, fair share scheduling, fair share policy, fair share queue,
    fair scheduler, fair scheduling, capacity scheduler, hierarchical queue, elastic quota,
    queue quota, cluster queue, sge, torque, disk io, storage io, io scheduler
  topics: cpu, cluster, spark, tenant, compute, pod, docker, cloud
  words: memory, ram, quota, node, job, container, team, lab, research group, researcher, yarn,
    queue, preemption, accelerator, core, training, vm, aws, server, machine, process, disk, iops,
    storage, project, department, inference, usage, batch, partition, pbs, condor, serverless,
    experiment, card, phd, postdoc, grab, gres, sbatch, sacct, lsf, ray, workload, capacity,
    nvidia, cuda, notebook, jupyter, azure, gcp, instance, simulation, hardware, graphics, query,
    engineer, scientist, org, account, executor, slot, reservation, preempt, walltime, allocation,
    fleet, spot, credit, cycle, share tree, student, group
  per: entitlements
  recipe: resources
  advice:
  - notion: leximin
    standard: Dominant resource fairness
    why: On each tenant's largest share of any resource, it leaves nobody envious, and nobody gains
      by overstating their needs.
    papers: [ghodsi2011]
  - notion: proportional
    why: It gives up less of the total at worst, but tenants can gain by misstating their needs.
    reading: [bertsimas2011, ghodsi2011]

- id: llm-serving
  title: Serving a language model
  measure: the weighted input and output tokens served to each waiting client
  traits: {repeated: true}
  names: llm, language model, llm serving, llm inference, vllm, sglang, token budget, kv cache,
    inference server, model serving, inference request, token minute, prefill, continuous batching,
    virtual token counter, token quota, chatbot, inference capacity, llm gateway, litellm, ollama,
    model server, long prompt, tpm, ttft, inference gateway, token limit, vtc, tgi, triton,
    token rate, token scheduling, token throughput, inference scheduler, inference pool,
    inference traffic
  topics: inference, prompt
  words: token, tenant, client, request, decode, batch, serving, server, gpu, api, key, queue, gpt,
    openai, generation, context, completion, model, priority, customer, rate limit, scheduler
  standard:
  - name: Virtual token counter
    why: It serves the client with the fewest tokens so far, which bounds the gap between clients
      and, unlike a rate limit, leaves no capacity idle.
    papers: [sheng2024]
    software: github.com/Ying1123/VTC-artifact (a research prototype)
  advice:
  - notion: spread
    why: The gap in service between waiting clients is what a fair scheduler bounds. Report it
      beside throughput.
    papers: [sheng2024]
  - notion: leximin
    why: Light clients get all that they ask for, and heavy ones share the rest equally.
    reading: [sheng2024]

- id: job-scheduling
  title: Job and workflow scheduling
  measure: each job's slowdown, its time in the system over its time alone
  traits: {cost: true, indivisible: true, repeated: true}
  names: job scheduling, job shop, flow shop, jobshop, makespan, machine scheduling,
    production scheduling, tardiness, slowdown, completion time, virtual network function, vnf,
    dag, production planning, batch job, job queue, due date, production line, build queue,
    lateness, task scheduling, process scheduling, shop floor, machine shop, production order,
    print job, ci pipeline, virtual network, flow time, manufacturing order, work centre,
    work center, airflow, worker queue, background job, background worker, task queue, celery,
    sidekiq, job processing, job starvation, job priority, task starvation, queue starvation,
    job starve, task starve, queue starve, bullmq, resque, job tenant, work queue, long job,
    job order, job fairness
  topics: workflow, deadline, factory, manufacturing
  words: job, machine, pipeline, batch, production, order, sequence, queue, late, finish, delay,
    runner, ci, build, plant, customer, turnaround, stretch, preempt, processing, operation,
    scheduler, printer, priority, short, long, lead time, cnc, milling, lathe, furnace, oven,
    press, changeover, setup, wafer, fab, throughput, backlog, overdue, wait, cron, etl, jenkins,
    task, release, workshop, tardy, scheduling
  advice:
  - notion: maxmin
    standard: Least maximum stretch
    why: It caps the worst slowdown, so that no job starves.
    papers: [bender1998]
  - notion: worst:0.2
    why: It targets the slow tail when jobs are too many to protect one by one.
  - notion: alpha:1
    why: For costs this is the sum of squares, which lets short jobs pass while a long delay
      grows ever dearer.

- id: crew-scheduling
  title: Crew and shift rostering
  measure: each person's hours or unpopular shifts, divided by their contract
  traits: {cost: true, indivisible: true, repeated: true}
  names: crew, roster, rota, shift scheduling, night shift, weekend shift, on call, oncall,
    overtime, staff scheduling, nurse scheduling, workforce scheduling, employee scheduling,
    shift planning, flight attendant, shift work, pagerduty, personnel scheduling,
    shift assignment, graveyard shift, work schedule, holiday shift, working hour, work weekend,
    guard duty, night duty, weekend duty, work night, duty hour, shift, nurse, cabin crew,
    junior doctor, bid line, duty schedule, call schedule, work christmas, work holiday,
    unsocial hour, day off, holiday leave, annual leave, staffing, pilot schedule, driver schedule,
    train driver, flight hour, monthly schedule, weekly schedule, schedule weekend, physician call,
    doctor call, physician schedule, doctor schedule, resident schedule, driver duty, duty roster,
    early late, staff holiday, staff weekend, holiday coverage, weekend coverage, night coverage,
    teacher duty, worker schedule, vacation schedule, time off, firefighter, midwife, red eye,
    layover, shift pattern, duty plan, duty assignment, duty rotation, on duty, duty fairness,
    support rotation, nurse rostering, employee hour, volunteer schedule
  topics: pager, pilot, physician, weekend, workforce, standby
  words: doctor, resident, employee, night, holiday, duty, rotation, airline, cabin, pairing,
    hospital, ward, hour, worker, guard, officer, driver, engineer, leave, vacation, unsocial,
    late, early, evening, christmas, barista, waiter, cashier, store, restaurant, personnel,
    paramedic, caregiver, operator, union, seniority, closing, sre, volunteer, intern, sunday,
    saturday, overnight, thanksgiving, easter, attendant, steward, conductor, consultant,
    registrar, anaesthetist, pharmacist, receptionist, lifeguard, soldier, sailor, security, cover,
    swap, consecutive, rest, part time, page, paged, antisocial, timesheet, pto, clinician, cook,
    retail, supermarket, call, icu, surgeon, anesthesiologist, vet, dispatcher, controller, agent,
    cleaner, porter, warden, bartender, chef, crew member, workweek, fortnight, quarter,
    availability, rest day, split shift, medic
  per: contracts
  recipe: cp-sat
  advice:
  - notion: leximin
    why: It lightens the heaviest roster first, then the next, which staff can check for themselves.
    reading: [stockwellalpert2015]
  - notion: ggf
    when: {method: heuristic}
    why: It gives a search one number that falls whenever any roster gets lighter.
  - notion: maxmin
    standard: Min-max workload
    why: It caps the heaviest roster, and is the easiest to add to an existing model.
    reading: [doi2018]

- id: team-workload
  title: Workload within a team
  measure: each person's effort, divided by their available hours
  traits: {cost: true, indivisible: true, repeated: true}
  names: caseload, case load, support ticket, teaching load, code review, help desk, helpdesk,
    service desk, workload balancing, team workload, pull request, call centre, call center,
    contact centre, contact center, patient load, social worker, caseworker, support agent,
    workload distribution, ticket assignment, assign ticket, marking exam, teaching assistant,
    workload, divide work, distribute work, share work, split work, balance work, spread work,
    overworked, admin load, client portfolio, assign case, assign claim, assign bug, assign client,
    assign patient, patient nurse, nurse patient ratio, work colleague, task colleague,
    task employee, task team member, review load, supervision load, jira, merge request,
    sales territory, chat agent, conversation agent, ticket agent, assign chat,
    assign conversation, auto assign, auto assignment, annotator, annotation task, labelling task,
    assign reviewer, pr reviewer, code reviewer, code owner, review request, review assignment,
    reviewer roulette, assign issue, issue assignment, assignee, grader, marker student,
    ticket distribution, lead distribution, lead assignment, round robin host,
    round robin assignment, task member, task annotator
  topics: grading, burnout, sprint, ticket
  words: case, team, colleague, employee, staff, burn out, bug, developer, engineer, analyst,
    lawyer, judge, teacher, lecturer, faculty, nurse, work, backlog, busy, swamped, overload,
    support, review, manager, client, account, call, claim, agent, incident, marking, audit,
    inspector, moderator, annotator, housekeeper, coworker, effort, member, rep, queue, triage,
    escalation, story point, reviewer, pr, tester, qa, accountant, auditor, adjuster, underwriter,
    paralegal, radiologist, officer, advisor, consultant, editor, translator, professor, tutor,
    supervision, report, file, email, chat, utilisation, plate, pile, slack, associate, senior,
    junior, dump, paperwork, conversation, inbox, assignee
  per: hours
  advice:
  - notion: leximin
    why: It relieves the busiest person first, then the next, and never gains by making work.
  - notion: alpha:1
    standard: Least variance
    why: For costs this is the sum of squares. With a fixed total it ranks as the variance does,
      which is the usual objective for nurses' workloads.
    papers: [schaus2009]
  - notion: maxmin
    why: A single cap on anyone's load is easy to state and to monitor.

- id: team-formation
  title: Forming balanced teams
  measure: each team's total strength
  traits: {indivisible: true}
  names: team formation, balanced team, form team, even team, equal team, fair team, matchmaking,
    player team, team balancing, team skill, team strength, team rating, split people team,
    divide people team, student team, balanced group, group formation, number partitioning,
    partition problem, equal sum, team generator, pick team, create team, autobalance,
    player skill, equal group, even group, shuffle team, scramble team, team balancer,
    unbalanced team, uneven team, unfair team, team imbalance, generate team, random team,
    team size, team assignment, team maker, team builder, team selection, stacked team,
    group generator, student group, split team, teambalance, matchmaker
  topics: elo, mmr, trueskill, player, team
  words: skill, rating, strength, ability, squad, side, group, partition, subset, sum, lobby,
    captain, football, soccer, game, match, member, score, rank, hackathon, size, form, level
  recipe: teams
  advice:
  - notion: leximin
    why: It strengthens the weakest team first, then the next.
  - notion: spread
    standard: Balanced number partitioning
    why: The gap between the strongest and the weakest team is easy to check, and with everyone
      placed it cannot be narrowed by waste.
  - notion: ef1
    why: Where projects value skills differently, treat them as agents and the people as items,
      and ask for balance up to one person.
    papers: [bulmer2020]

- id: vehicle-routing
  title: Vehicle routing
  measure: each route's duration or load
  traits: {cost: true, indivisible: true, repeated: true}
  names: vehicle routing, vrp, cvrp, delivery route, last mile, route length, tour length, tsp,
    travelling salesman, delivery driver, waste collection, garbage collection, route planning,
    driver route, truck route, field service, school bus, delivery round, home care, snow plough,
    snow plow, delivery van, route balancing, delivery truck, delivery vehicle, milk run,
    paper round, mail carrier, multi depot, delivery stop, collection route, bin lorry,
    garbage truck, last mile delivery, driver distance, driver mileage, driver stop,
    technician route, courier route, route workload, route duration, delivery area, delivery zone,
    delivery district, bus driver route, postman, postmen, mailman, vroom, jsprit, vehicle,
    balance route, longest route, multiple salesmen, mtsp, vehicle load, stop vehicle,
    visit vehicle, visit fleet, job vehicle, vrptw, pyvrp, optaplanner route, salesman, global span,
    tour balancing
  topics: parcel, postal, van, mileage, lorry, depot, route, truck
  words: driver, delivery, deliver, tour, stop, fleet, courier, distance, mile, kilometre, km,
    package, logistics, technician, territory, drive, visit, mail, garbage, refuse, bin, pickup,
    drop, round, address, salesman, carrier, gritting, sweeping, itinerary, circuit, leg, doorstep,
    grocery, dispatcher, kilometer, road, trip, customer, plumber, installer, carer, meter reading,
    run, distribution, shipment, tanker, location, node, job
  recipe: cp-sat
  advice:
  - notion: leximin
    why: It shortens the longest route first, and never gains from a detour.
    papers: [matl2018]
  - notion: maxmin
    standard: Min-max route length
    why: The longest route is monotone too, and routing solvers support it directly.
    papers: [matl2018]
  avoid:
  - notion: spread
    when: {cost: true}
    why: It rewards levelling down, as padding a short route with detours narrows the gap.
    papers: [matl2018]

- id: task-allocation
  title: Task allocation
  measure: the number or value of jobs that each bidder wins
  traits: {indivisible: true, repeated: true}
  names: task allocation, task assignment, job allocation, trucking company, haulier, hauler,
    inter terminal, transport job, multi robot, subcontractor, crowdsourcing, procurement, freight,
    sales lead, assign job, assign task, reverse auction, drayage, transport company,
    award contract, container terminal, rotterdam, crowd worker, work order, logistics company,
    trucking firm, haulage, robot task, robot fleet, carrier bid, mechanical turk, mturk, upwork,
    task agent, allocate job, distribute job, distribute task, load board, tender, job company,
    job contractor, shipping company, robot team, freelancer, assign order, allocate order,
    order supplier, supplier share, job bid, job worker, task worker, task drone, task team,
    purchase order, contract supplier, lead agent, load carrier, job driver, bidder,
    robot job, robot swarm, carrier company, trucking, trucker, forwarder, cbba, mrta, rmf,
    task auction, task dispatch, task bidding
  topics: contractor
  words: task, job, bid, company, carrier, contract, auction, port, container, terminal, robot,
    supplier, vendor, firm, shipment, cargo, transport, lead, rep, salesperson, award, win, broker,
    shipper, harbour, platform, mission, load, marketplace, dispatch, order, partner, provider,
    sales, cheapest, lowest, quote, offer, fleet, inspection, worker, gig, lane, barge, intermodal,
    hinterland, move, outsourcing, agency, tradesperson, referral, assignment, rover, target,
    business, work
  advice:
  - notion: leximin
    standard: Max-min fair allocation
    why: Spread the jobs evenly, then minimise cost, which usually adds little to it.
    papers: [ye2017]
    computation: polynomial for counts of jobs, else NP-hard
  - notion: maxmin
    why: In simulation, a floor for every bidder kept more of them in later rounds.
    papers: [ye2016]

- id: ride-hailing
  title: Ride hailing and gig work
  measure: each worker's earnings per hour online
  traits: {indivisible: true, repeated: true}
  names: ride hailing, ridehailing, rideshare, ride sharing, taxi, uber, lyft, food delivery,
    driver income, driver earning, courier earning, deliveroo, doordash, cab driver, ride request,
    rider earning, ride pooling, driver pay, delivery app, courier, gig worker, platform worker,
    didi, grubhub, instacart, ride driver, driver platform, driver app, driver trip,
    driver passenger, food app, rider income, rider pay, rider order, courier order, driver fare,
    delivery rider, delivery platform, taxi driver, driver assignment, driver dispatch,
    assign driver, driver order, driver matching, ride matching, ride assignment, ride dispatch,
    drt
  topics: gig, cab, rider
  words: driver, ride, passenger, trip, fare, earning, income, dispatch, platform, app, surge,
    pickup, order, tip, match, idle, lucrative, pay, chauffeur, deliver, restaurant, scooter,
    moped, wage, hourly, request, offer, livelihood, rickshaw, food, takeaway, bike, part time,
    online, acceptance, decent, bonus, customer
  per: hours
  advice:
  - notion: worst:0.2
    why: It lifts the lowest paid, and is not thrown by one worker who barely logs in.
    reading: [raman2021, nair2022]
  - notion: maxmin
    standard: Max-min earnings
    why: It is a floor under everyone's pay, which can be traded against the value of the trips.
    reading: [lesmana2019]
  - notion: ede:0.5
    why: It reads as an hourly wage, and copes with workers who have earned nothing yet.

- id: order-picking
  title: Order picking
  measure: the mass that each picker has lifted
  traits: {cost: true, indivisible: true, repeated: true}
  names: order picking, picker, warehouse, fulfilment centre, fulfillment center, fulfilment,
    fulfillment, pick rate, amr, agv, distribution centre, distribution center, human robot,
    ergonomic, pick list, assembly line, manual handling, heavy lifting, cobot, forklift, packer,
    pick route, lifting load, lifting workload, stockroom, dark store, autonomous mobile robot,
    picking robot, material handling, item picking, picking staff, picking work, warehouse worker,
    warehouse staff, lift weight, shelf picking, pick station, goods person, storage assignment
  topics: pallet, aisle, tote, lifting
  words: pick, robot, shelf, rack, sku, heavy, weight, kg, kilo, mass, box, carry, strain, fatigue,
    worker, workload, packing, order, walk, zone, physical, injury, carton, crate, stock,
    inventory, operator, workstation, loader, tonne, pound, bending, back pain, musculoskeletal,
    parcel, sorting, dock, unload, conveyor, shelving, associate, trolley, cart, bin, shift, bulky
  advice:
  - notion: std
    why: Rewarded beside pick rate, it fell by 78.6% for 6.7% of the rate in one study. Alone it
      rewards levelling down.
    papers: [smit2024]
  - notion: maxmin
    why: Ergonomic rules cap the load on any one person, and this is that load.
  - notion: worst:0.2
    why: It relieves the most loaded pickers, and cannot gain by loading the others.

- id: traffic-control
  title: Traffic signal control
  measure: the waiting time on each road
  traits: {cost: true, repeated: true, method: rl}
  names: traffic light, traffic signal, intersection, signal timing, signal control,
    traffic control, green time, green light, red light, ramp metering, sumo, crossroad, stoplight,
    side street, side road, road traffic, roundabout, green phase, urban traffic, traffic jam,
    traffic management, green wave, road network, stop light, traffic, minor road, main road,
    car wait, vehicle wait, signalised, signal plan, signal phase, on ramp, left turn,
    traffic flow road, traffic congestion, cityflow, signal intersection, four way, cross street,
    red time, signal cycle, light timing, light cycle, green split, light wait, lane wait,
    queue length, motorist, arterial, gridlock, crosswalk, vehicle queue, vehicle delay,
    vehicle junction
  topics: junction, pedestrian, motorway, highway, freeway, lane
  words: road, car, vehicle, signal, light, green, red, phase, approach, queue, wait, street,
    driver, cyclist, congestion, cycle, avenue, crossing, commuter, rush hour, bus, turn, delay,
    merge, controller, direction, autonomous, northbound, arm, platoon, tram, boulevard, tailback,
    detector, actuated, southbound, eastbound, westbound, north south, east west, zebra, ramp,
    bike, truck, city, downtown, corridor
  advice:
  - notion: ggf
    why: Generalised Gini learners evened out the roads' waits, for a longer average wait.
    papers: [siddique2020]
  - notion: alpha:1
    why: For costs this is the squared wait, a smooth penalty that grows for a neglected road.
    reading: [yan2020]
  - notion: maxmin
    why: It bounds the worst road's wait, which suits a junction with few approaches.

- id: airport-operations
  title: Airport gates, slots and berths
  measure: each operator's delay per movement
  traits: {cost: true, indivisible: true, repeated: true}
  names: airport, gate assignment, landing slot, runway, air traffic, ground delay, takeoff,
    take off, flight delay, berth, airspace, train path, departure slot, gate airline,
    slot airline, remote stand, train delay, rail operator, carrier gate, jet bridge, flight slot,
    air navigation, port call, slot allocation, quay
  topics: railway, airline, aircraft, flight
  words: gate, plane, slot, stand, landing, arrival, departure, terminal, delay, carrier, apron,
    taxiing, ship, vessel, dock, rail, train, track, passenger, operator, aviation, holding, pier,
    concourse, tarmac, pushback, atc, eurocontrol, faa, deicing, hub, low cost, lock, platform,
    airfield, jet
  per: movements
  advice:
  - notion: leximin
    standard: Ration by schedule
    why: No operator bears more delay unless that spares one who is worse off. On single flights'
      delays at one airport, giving out slots in order of schedule achieves it.
    reading: [ball2009]
  - notion: maxmin
    why: It caps the worst operator's delay, with little change to an existing model.

- id: queueing
  title: Queues and appointments
  measure: each person's or class's waiting time
  traits: {cost: true, indivisible: true, repeated: true}
  names: waiting list, waitlist, triage, emergency room, emergency department, operating room,
    operating theatre, patient wait, customer wait, waiting room, outpatient, queueing system,
    first come, hold time, waiting time, patient schedule, longest wait, waiting line, dmv,
    er wait, a&e, emergency care, call wait, caller wait, customer queue, patient queue,
    clinic wait, wait hospital, wait treatment, service order, fast lane, fast pass,
    priority queue, priority boarding, on hold, fifo, queue position, queue order, queue fairness,
    fair queue, skip queue, jump queue, office hour queue, help queue, song queue
  topics: appointment, elevator, surgery, queue, patient, wait
  words: clinic, hospital, customer, caller, line, counter, checkout, booking, urgent, priority,
    walk in, referral, serve, service, lift, floor, fifo, mri, scan, delay, visitor, surgeon,
    treatment, elective, bank, hold, er, ed, gp, dentist, consultation, specialist, physio,
    chemotherapy, dialysis, desk, teller, till, kiosk, visa, passport, permit, application,
    backlog, ticket, minute, seen, jump, ride, lounge
  advice:
  - notion: maxmin
    standard: First come, first served
    why: It bounds the longest wait. Among equals whose service takes equally long, serving in
      order of arrival minimises it.
    reading: [bender1998, levy2007]
    computation: none for equals; NP-hard with services of different lengths
  - notion: worst:0.2
    why: It shortens the long tail of waits, which an average hides. It does not see who overtook
      whom.
    reading: [levy2007]

- id: water
  title: Water allocation
  measure: the share of each user's demand that is met
  traits: {repeated: true}
  names: irrigation, irrigate, reservoir, drought, river basin, aquifer, groundwater, watershed,
    riparian, irrigator, catchment, water right, water supply, water shortage, downstream farmer,
    sluice, desalination, borehole, water district, water user, water farmer, well owner,
    water allocation, water demand, water sharing, pywr, water priority
  topics: water, canal, river, dam, basin, rainfall, farmer, wetland
  words: wells, farm, crop, upstream, downstream, shortage, pump, release, district, agriculture,
    municipal, village, dry, season, withdrawal, abstraction, field, lake, hydropower, scarcity,
    litre, orchard, grower, right, supply, tanker, stream, tributary, inflow, flow, cubic,
    acre foot, paddy, vineyard, rancher, hose, tap, pipe, pressure, drinking, monsoon, arid,
    valley, ditch, allotment, town, province, state, country, border, treaty, transboundary, tank,
    spring, snowmelt, ecological, environmental flow, fishery, hydrology, cubic metre, gallon,
    evaporation, extraction
  per: demands
  advice:
  - notion: leximin
    standard: The proportional rule for claims
    why: It meets the same share of every claim, as far as the river allows. Rival rules give
      equal amounts or equal losses; for those, apply it to the amounts or the shortfalls.
    reading: [madani2014, welfare2025]
  - notion: ggf:gini
    why: It is the mean supply discounted by the Gini that water planners already report.
    papers: [weymark1981, tang2021]
  - notion: nash
    why: It suits parties who bargain, each with a fallback and units of their own.
    papers: [nash1950]

- id: energy
  title: Energy allocation
  measure: the share of each consumer's demand that is met
  traits: {repeated: true}
  names: electricity, microgrid, smart grid, power grid, demand response, load shedding,
    ev charging, electric vehicle, electric car, curtailment, curtail, blackout, photovoltaic,
    prosumer, charging station, power cut, power outage, kwh, battery storage, district heating,
    wind farm, brownout, heat pump, community battery, hvac, power allocation, ev, pv, charge car,
    charge bus, charge vehicle, charging power, electric bus, power supply, grid capacity,
    grid connection, power sharing, power distribution, feed in, hosting capacity, power household,
    electrical, smart meter, rolling outage, wallbox, charge point, chargepoint, electric power,
    power shortage, power rationing, power plant, switch off, electricity supply, energy community,
    peak demand, net metering, inverter, substation, kilowatt, megawatt, wind turbine, evse, ocpp,
    loadpoint, charging current, charger power, charger current, load management, surplus charging,
    charge power, multiple charger, multiple battery, battery charge, battery discharge,
    smart charging, evcc
  topics: energy, solar, charger, battery, feeder, voltage, renewable, power
  words: grid, air conditioner, heatwave, charge, household, home, transformer, wind, outage, peak,
    consumer, generator, generation, electric, rooftop, heat, gas, utility, kw, panel, export,
    meter, appliance, cooling, building, plug, supply, depot, overnight, watt, mwh, amp, current,
    load, demand, thermostat, air conditioning, boiler, turbine, dso, tso, diesel, storage,
    flexibility, island, fuel, shed, state of charge, tesla, garage, apartment, connection, car,
    fuse, factory, disconnect, dim, thermal, lighting, mw, kva, socket, residential,
    distribution network, grid operator, ancillary, hydrogen, cut off
  per: demands
  advice:
  - notion: leximin
    standard: Pro-rata curtailment
    why: It cuts everyone by the same share, as far as the grid allows, and leaves no capacity idle.
    reading: [matt2026, clausen2020]
  - notion: proportional
    why: It tends to deliver more in total when grid limits make some consumers costly to serve.
    reading: [fair2022]

- id: profit-sharing
  title: Profit sharing
  measure: each partner's gain over going it alone
  names: profit, revenue sharing, revenue split, bargaining, joint venture, transfer price, royalty,
    virtual power plant, dividend, cofounder, co founder, gain sharing, supply chain, shapley,
    cooperative game, share saving, split equity, tip pool, split tip, split earning, prize money,
    payout, share loss, split saving, divide saving, divide revenue, share tip, divide tip,
    split commission, divide earning, share earning, split winnings, gains cooperation, gains trade,
    joint savings, stock option, share benefit, split margin, divide margin, share margin,
    split income, split reward, divide reward, split pay, pay partner, partner share, founder share,
    revenue partner, revenue artist, payment contributor, data valuation, consortium, shapley value,
    nucleolus, core game, split prize, reward contributor, reward participant, reward staker,
    reward validator, reward delegator, reward miner, reward pool, reward distribution, bounty,
    split revenue, payment split contributor, pplns, banzhaf, coalition game, donation contributor
  topics: bonus, surplus, coalition, proceeds, prize, revenue, founder, shareholder, commission,
    winnings
  words: partner, partnership, firm, company, member, cooperative, coop, alliance, startup, equity,
    stake, investor, supplier, manufacturer, retailer, saving, gain, loss, earning, margin,
    negotiate, deal, payoff, money, tip, contribution, business, franchise, collaboration, artist,
    band, aggregator, pool, shipper, agree, income, sale, synergy, merger, venture, author, label,
    publisher, licence, patent, syndicate, reward, walk away, outside option, negotiation,
    collaborate, contributor, staker, validator, delegator, miner, maintainer
  recipe: elsewhere
  standard:
  - name: Shapley value
    why: Each partner gets what it adds, averaged over every order of joining.
    reading: [shapley1953]
    software: tucoopy
  - name: The core and the nucleolus
    why: In the core no group would gain by leaving. It may be empty, and may not hold the Shapley
      value; the nucleolus is in it whenever any split is.
    reading: [solymosi2016]
    software: tucoopy
  advice:
  - notion: nash
    standard: Nash bargaining
    why: Where only the whole group can strike a deal, it maximises the product of the gains,
      whatever each partner's units.
    papers: [nash1950, yue2014]
  - notion: leximin
    why: It raises the smallest gain first and allows losses, but ignores what subgroups could earn.

- id: cost-sharing
  title: Cost sharing
  measure: what each party pays or gives up, relative to its use or means
  traits: {cost: true}
  names: cost sharing, cost allocation, split bill, split cost, divide cost, burden sharing,
    shared expense, chargeback, emission reduction, tax burden, budget cut, split expense,
    service charge, maintenance cost, abatement, climate finance, noise exposure, pay towards,
    share bill, divide bill, split fare, pay share, split fee, contribute cost,
    homeowner association, condo fee, cloud bill, split debt, split tab, apportion cost,
    membership fee, divide loss, each pay, who pay, joint cost, common cost, shared infrastructure,
    treatment plant, cost town, split payment, divide payment, overhead allocation, split price,
    share fee, should pay, split taxi, split cab, split ride, split taxi ride, splitwise, tricount,
    expense, shared cost, idle cost, cost tenant, cost namespace, cost team, showback,
    split receipt, split check
  topics: carbon, pollution, emission, bill, expense, invoice
  words: cost, pay, fee, tax, overhead, burden, contribution, debt, levy, cut, roommate, flatmate,
    housemate, country, nation, climate, infrastructure, repair, owner, dues, apartment, utility,
    dinner, trip, fuel, liability, noise, co2, payment, owe, roof, flat, tenant, condo, building,
    renovation, upkeep, maintenance, contribute, chip in, tab, receipt, carpool, petrol, rental,
    deposit, member, subscription, afford, deficit, premium, foot, town, municipality,
    construction, pipeline, sewer, bridge, fence, lift, elevator, finance, department, reimburse,
    cheque, check, holiday, hotel, taxi, groceries
  recipe: elsewhere
  standard:
  - name: Shapley value
    why: Each pays the cost that it adds, averaged over every order of joining. For a runway or a
      shared taxi, each stretch is split among those who use it.
    papers: [littlechild1973]
    software: tucoopy
  - name: The core and the nucleolus
    why: In the core no group pays more than it would alone. The nucleolus is in it whenever any
      split is.
    reading: [solymosi2016]
    software: tucoopy
  advice:
  - notion: leximin
    why: Where costs should follow use or means, it evens out what each pays for a unit of them.

- id: rent-division
  title: Rent for different rooms
  measure: each person's value for their room, less its rent
  names: rent, rent division, split rent, rental harmony, room rent, room price, master bedroom,
    room size, bigger room, larger room, bedroom size
  topics: bedroom, roommate, housemate, flatmate
  words: room, apartment, flat, house, ensuite, balcony, lease, rental, square footage, size, pay,
    couple, envy, bathroom, closet
  recipe: elsewhere
  standard:
  - name: Envy-free maximin
    why: It prices the rooms so that nobody would swap, and among such prices does best by the
      worst-off. Users judged it fairer than other envy-free rents.
    papers: [gal2017]
    software: sperner (baselines.maximin_split)
  advice:
  - notion: ef
    why: Since rents can even out the rooms, an envy-free split always exists, if nobody has a
      tight budget and a bad room's rent may fall below zero.
    papers: [gal2017]
    computation: polynomial; an assignment, then an LP
  - notion: maxmin
    when: {cost: false}
    why: Use it only to choose among the envy-free splits.
    papers: [gal2017]
  avoid:
  - notion: leximin
    why: On the payments alone it splits the rent equally, whatever the rooms are like.

- id: pricing
  title: Dynamic pricing
  measure: the price that each customer or segment pays
  traits: {cost: true, repeated: true}
  names: price discrimination, tariff, surge price, dynamic price, personalised price,
    congestion charge, revenue management, different price, insurance premium, set price,
    higher price, price customer, price fairness customer, ticket price, fare structure,
    time use price, price gouging
  topics: pricing, toll
  words: customer, discount, charge, fare, fee, segment, peak, coupon, buyer, shopper, premium,
    subscription, willingness, markup, overcharge, pay, quote, promotion, loyal, consumer, seller,
    revenue, cheaper, expensive, markdown, zip code, postcode, rate, surcharge, elasticity,
    retailer, hotel
  advice:
  - notion: parity
    standard: Price fairness
    why: It is the gap between the groups' prices. Narrowing it a little can raise welfare, and
      closing it can lower welfare.
    papers: [cohen2022]
  - notion: worst:0.2
    why: It limits what the most heavily charged pay. Trade it against revenue.

- id: recommenders
  title: Recommenders and rankings
  measure: each provider's exposure, or each user's relevance
  traits: {repeated: true}
  names: recommender, recommendation system, recommendation engine, recommendation algorithm,
    recsys, popularity bias, long tail, search ranking, search result, news feed, newsfeed,
    collaborative filtering, ad impression, content creator, learning rank, product ranking,
    ad serving, streaming platform, ranking algorithm, first page, seller ranking, search engine,
    content ranking, feed ranking, top k, small seller, new seller, small creator, small artist,
    app store, ranked list, advertiser, ad auction, carousel, cold start, rich get richer,
    new sellers, job board, product search, job search, show listing, show product, show ad,
    homepage slot, top slot, top result, top list, ndcg, featured product, featured seller,
    product listing, two sided marketplace, exposure fairness, fair ranking, fair rerank,
    item exposure, provider fairness, item fairness, ranking fairness, recbole, item coverage
  topics: exposure, playlist, impression, visibility, recommendation, ranking, seller, creator,
    click, homepage, musician
  words: recommend, feed, artist, provider, producer, item, content, view, marketplace, catalogue,
    music, song, movie, video, product, ad, niche, popular, relevance, merchant, publisher, shown,
    attention, spotify, youtube, commerce, shop, podcast, article, top, surface, indie, search,
    dating, slate, page, result, show, display, promote, suggest, suggestion, discover, discovery,
    stream, play, listener, viewer, channel, author, book, restaurant, host, vendor, brand,
    position, placement, buried, eyeball, ctr, engagement, timeline, tiktok, etsy, amazon, airbnb,
    netflix, blockbuster, personalisation, retrieval, rerank, post, employer, ranker, browse,
    scroll, appear, spotlight, trending, bestseller, headline, story, news, game, app, label,
    profile, swipe, freelancer, mainstream, obscure, unknown, traffic
  advice:
  - notion: ggf:gini
    why: It raises exposure and lowers its Gini together, copes with the many items at zero, and
      has been optimised for 15,000 users and items.
    papers: [do2022b]
  - notion: parity
    standard: Fairness of exposure
    why: It compares groups of providers. Divide exposure by relevance first, if merit should count.
    reading: [singh2018]
  - notion: ede:0.5
    why: Its diminishing returns favour the long tail, and it is smooth enough to train on.

- id: influence
  title: Influence maximisation
  measure: the share of each community that is reached
  traits: {indivisible: true}
  names: influence maximisation, influencer, seed set, seed node, viral marketing, social network,
    information diffusion, awareness campaign, word mouth, peer leader, information spread,
    health campaign, spread message, spread awareness, seed user, peer educator, opinion leader,
    reach community, public health message, network intervention, network seeding, viral campaign,
    social graph, independent cascade, spread news, spread word
  topics: influence, outreach, cascade, viral, diffusion, contagion, rumour
  words: spread, reach, community, campaign, message, information, awareness, follower, graph,
    social, minority, prevention, ambassador, marketing, propagate, news, adoption, intervention,
    hear, hiv, teenager, youth, homeless, village, misinformation, twitter, facebook, instagram,
    influential, centrality, friend, network, recruit, champion, leaflet, suicide, account,
    promote, vaccination, seeding
  advice:
  - notion: alpha:0.5
    why: Welfare over communities has one dial, and stays submodular, so greedy seeding still works.
    papers: [rahmattalabi2021]
    computation: NP-hard; greedy approximates it
  - notion: maxmin
    standard: Maximin fairness
    why: It guarantees some reach everywhere, though an isolated community makes that costly.
    reading: [tsang2019]
    computation: NP-hard; not submodular, so greedy has no guarantee
  avoid:
  - notion: parity
    why: Forcing equal reach can waste seeds, and reaching nobody meets it.
    papers: [rahmattalabi2021]

- id: multi-agent-rl
  title: Multi-agent or multi-objective RL
  measure: each agent's return, accumulated over the episode
  traits: {repeated: true, method: rl}
  names: multi agent, multiagent, marl, morl, pettingzoo, mappo, qmix, maddpg, social dilemma,
    reward shaping, vector reward, cooperative agent, momdp, gridworld, team reward, agent reward,
    lazy agent, learning agent, rl agent, agent return, multi objective rl,
    multi objective reinforcement, reinforcement learning, rl, cooperative game agent,
    policy gradient, reward function, independent learner, multi objective mdp, smac, overcooked,
    melting pot, stable baselines, learned policy, train agent, episodic return, ppo, dqn,
    gymnasium, mdp, q learning, shared reward
  topics: reward, episode, learner
  words: agent, policy, return, a2c, sac, gym, environment, train, learn, cooperative, cooperate,
    decentralised, actor, critic, markov, self play, harvest, foraging, game, simulation, swarm,
    bot, rllib, objective, deep, apple, collect, teammate, selfish, greedy, free rider,
    credit assignment, commons, cleanup, predator, prey, particle, td3, ddpg, ippo, vdn, rollout,
    timestep, discounted, value function, converge, emergent, player, npc
  advice:
  - notion: ggf
    standard: Generalised Gini welfare
    why: It takes negative returns, and has learners made for it.
    papers: [siddique2020, zimmer2021]
  - notion: proportional
    why: It is smooth and ignores each agent's scale of reward, if returns stay positive.
    reading: [zimmer2021]

- id: bandits
  title: Bandits and online learning
  measure: the accumulated reward of each objective or stakeholder
  traits: {repeated: true, method: rl}
  names: bandit, multi armed, thompson sampling, ucb, online learning, exploration exploitation,
    explore exploit, adaptive experiment, adaptive trial, exp3, linucb, epsilon greedy, ab test
  topics: regret
  words: arm, pull, explore, exploration, online, feedback, round, objective, contextual,
    experiment, variant, reward, stochastic
  advice:
  - notion: ggf
    standard: Generalised Gini bandits
    why: Its regret is of order 1/√T. If the arms are people, give each a minimum rate instead.
    papers: [busafekete2017, chen2020]
  - notion: ede:0.5
    why: It is smooth and concave, and defined while some totals are still zero.

- id: online-allocation
  title: Allocating as things arrive
  measure: the value that each agent has received so far
  traits: {repeated: true}
  names: online allocation, online fair division, online matching, arrive online, online arrival,
    sequential allocation, dynamic allocation, competitive ratio, item arrive, goods arrive,
    online algorithm, online resource allocation, unknown future, irrevocable, arrive sequentially,
    donation arrive, dynamic fair division, online fair allocation
  topics: arrive, online
  words: arrival, stream, future, immediately, sequential, advance, item, goods, hindsight, unknown
  advice:
  - notion: nash
    when: {indivisible: false}
    standard: Online Nash welfare
    why: If each agent's total value is known, splitting each arrival to raise Nash welfare most,
      with help for those who lag, is nearly the best online rule, even for the worst-off.
    papers: [huang2025]
    computation: one greedy step for each arrival
  - notion: ede:0.5
    when: {indivisible: false}
    why: It is defined while some agents have nothing yet, and online rules approximate it.
    papers: [barman2022]
    computation: one greedy step for each arrival
  - notion: ede:0.5
    when: {indivisible: true}
    why: It is defined while some agents have nothing yet. The known guarantees need arrivals that
      can be split.
    reading: [barman2022]

- id: federated-learning
  title: Model quality across clients
  measure: each client's or subgroup's loss
  traits: {cost: true, repeated: true}
  names: federated, fedavg, worst group, client accuracy, client loss, distributionally robust,
    multi task learning, multitask, non iid, model accuracy, global model, federation, fl,
    cross silo, worst client, per client, accuracy across, federated learning, ffl, qffl, qfedavg,
    fedprox, fedmgda, ditto, client selection, client fairness
  words: client, accuracy, loss, model, silo, device, training, error, subgroup, aggregation,
    local, heterogeneous, dataset, neural, language, performance, gradient, perform
  advice:
  - notion: alpha:1
    standard: q-FFL, with q = α
    why: It weights each client's gradient by its loss, which evens out accuracy.
    papers: [li2020]
    computation: gradient steps; QFedAvg in Flower
  - notion: maxmin
    standard: Agnostic federated learning
    why: It trains for the worst-served client, which suits a few silos.
    reading: [mohri2019]
    computation: gradient steps on a minimax problem
  - notion: worst:0.2
    why: It trains for the clients that the model serves worst, and one noisy client cannot rule it.
    reading: [williamson2019]
    computation: gradient steps on the worst clients' losses

- id: public-services
  title: Locating public services
  measure: each area's coverage or access, weighted by its population
  traits: {indivisible: true}
  names: ambulance, facility location, fire station, public service, emergency service,
    polling station, polling place, public transport, public transit, emergency response,
    food desert, bus network, health centre, health center, police station, green space,
    bike share, bus stop, locate clinic, locate hospital, locate school, build clinic,
    build school, build hospital, urban planning, bus route, bus service, underserved, p median,
    p center, site selection, facility siting, locate facility, place station, open clinic,
    clinic location, school location, hospital location, fire engine, fire truck, vaccination site,
    vaccination centre, vaccination center, testing site, bus line, public facility, city service,
    municipal service, library branch, rural area, emergency vehicle, public park, new park,
    drop box, post office, metro line, street repair, public amenity, social service, clinic site,
    health post, locate station, station location, locate centre, locate center, place clinic,
    place facility, access healthcare, access care, access school, access park, service area,
    emergency coverage, response time district, police patrol, bus frequency, charging location,
    public health facility, hospital closure, school closure, defibrillator, p centre, mclp, lscp,
    maximal covering, spatial accessibility, spatial equity, 2sfca, transit equity, access equity
  topics: transit, accessibility, library, facility, neighbourhood, precinct, playground
  words: location, locate, site, station, clinic, hospital, school, park, police, fire, district,
    region, rural, urban, city, town, resident, citizen, access, coverage, cover, response time,
    travel time, distance, municipal, council, borough, suburb, ems, pharmacy, shelter, build,
    place, public, community, village, county, metro, amenity, remote, area, base, put, nearest,
    nearby, walk, commute, postcode, zip code, tract, ward, outskirts, countryside, inner city,
    deprived, low income, paramedic, firefighter, daycare, branch, centre, center, hub, depot, 911,
    pothole, streetlight, subway, tram, proximity, reach, inhabitant, population, mayor,
    government, toilet, fountain, afford, open
  advice:
  - notion: nash
    why: Sharing time among good layouts by Nash welfare leaves no region always uncovered.
    papers: [jagtenberg2020]
  - notion: ggf:gini
    why: Unlike leximin it takes population weights, and it stays linear.
    papers: [ogryczak2003]
  - notion: leximin
    standard: The p-centre, refined
    why: It guarantees the most remote area the best service possible, whatever that costs the rest.

- id: rationing
  title: Rationing scarce supplies
  measure: the share of each recipient's need that is met
  names: vaccine, ration, food bank, foodbank, humanitarian, disaster relief, relief supply,
    ventilator, icu bed, hospital bed, medical supply, ppe, food aid, scarce supply, blood bank,
    limited stock, scarce stock, fill rate, food pantry, famine, short supply,
    inventory allocation, stock allocation, blood supply, blood unit, relief goods,
    emergency supply, food parcel, food distribution, distribute food, distribute supply,
    scarce drug, drug shortage, test kit, product shortage, backorder, supply shortage, insulin,
    relief aid, relief effort, disaster area, disaster victim, food relief, emergency relief,
    blood product, drug supply, vaccine dose, relief distribution, aid distribution, stock short
  topics: organ, donation, aid, medicine, dose, shortage, relief, stockpile, pantry, scarce, blood
  words: supply, need, food, drug, bed, disaster, earthquake, flood, hurricane, pandemic, covid,
    epidemic, camp, refugee, charity, ngo, donor, patient, hospital, region, mask, kit, stock,
    store, meal, shelter, oxygen, recipient, province, state, county, emergency, victim, antiviral,
    health, blanket, tent, rice, grain, hygiene, wildfire, tsunami, war, displaced, hunger, hungry,
    beneficiary, agency, clinic, pharmacy, shipment, inventory, retailer, dealer, chip, unit,
    demand, request, ask, run out, treatment, antibiotic, platelet, liver, lung, formula,
    vaccination, icu, cyclone, typhoon, village, survivor, evacuee, flour, bread, clean water,
    medication, respirator, glove, consumable, warehouse, outlet, understock, crisis, outbreak,
    malaria, bednet, needy, soup kitchen
  per: needs
  standard:
  - name: Priorities with reserves
    why: For doses or beds that go to individuals, units are set aside for categories, each with
      its own order of priority. One order alone cannot honour several values.
    papers: [pathak2024]
    software: matching (HospitalResident, with a hospital for each category)
  advice:
  - notion: leximin
    why: Among regions or agencies, it meets the same share of every need, as far as supply and
      transport allow.
    reading: [tavana2021]
  - notion: proportional
    why: It will not sink the supply into one hard-to-reach recipient, and leaves none with nothing.

- id: kidney-exchange
  title: Kidney exchange
  measure: whether each patient is matched, and their group
  traits: {indivisible: true, repeated: true}
  names: kidney, kidney exchange, paired donation, organ exchange, sensitised, altruistic donor,
    incompatible donor, living donor, donor pair, donor chain, transplant, organ donor, kpd
  topics: organ, donor
  words: patient, pair, cycle, chain, swap, exchange, compatible, incompatible, match, blood type,
    recipient, renal, liver, dialysis, pool
  recipe: elsewhere
  standard:
  - name: Exchange cycles and chains
    why: Donors swap in short cycles, chosen for the most transplants. That leaves out
      hard-to-match patients, so give them extra weight or priority.
    papers: [dickerson2014]
    software: kep_solver
  advice:
  - notion: parity
    why: It shows how far the match rate of highly sensitised patients lags. Report it beside the
      number of transplants.
    reading: [dickerson2014]
    computation: a MILP over cycles and chains

- id: indivisible-goods
  title: Dividing indivisible goods
  measure: each person's own value for their bundle
  traits: {indivisible: true, comparable: false}
  names: inheritance, inherit, heir, heirloom, divorce, indivisible, envy free, belongings,
    possessions, spliddit, divide item, divide goods, fair division, bequest, probate,
    player draft, draft pick, keepsake, marital, divide asset, split asset, ef1, efx,
    maximin share, split item, share item, allocate item, distribute item, allocate goods,
    divide property, divide furniture, divide gift, divide toy, split stuff, divide stuff,
    late mother, late father, art collection, settlement, family silver, whole item,
    split furniture, divide collection, distribute gift, discrete goods, divide painting,
    whole items, divide instrument, divide equipment, divide belongings, divide books, split books,
    divide present, divide prize, share toy, item agent, goods agent, item valuation,
    item preference, additive valuation, additive utility, gift children, prop1, mms, envy cycle,
    round robin item, picking sequence, adjusted winner, loot distribution, loot council,
    item allocation
  topics: estate, envy, loot, jewellery, jewelry, antique, artwork, furniture, grandchildren,
    sibling, sentimental, painting, goods
  words: item, brother, sister, house, car, art, gift, toy, present, prize, bundle, valuation,
    asset, property, object, family, grandmother, grandma, grandfather, grandpa, mother, father,
    mum, mom, dad, parent, died, late, deceased, child, kid, collection, book, piano, ring, stuff,
    spouse, ex, breakup, cousin, equipment, aunt, uncle, passed away, candy, jealous, card,
    grandparent, granny, son, daughter, nephew, niece, relative, widow, left, silverware, china,
    watch, necklace, vase, sofa, tv, cabin, cottage, boat, record, vinyl, coin, stamp, souvenir,
    treasure, separation, separating, laptop, sweets, museum, value, piece, executor, broke up,
    break up, dissolve, instrument, tool, gear, guitar, rug, clock, medal, photo, album, bike, dog,
    pet, passed, funeral, memento
  advice:
  - notion: nash
    when: {indivisible: true}
    standard: Maximum Nash welfare
    why: With additive values, its optimum is Pareto-efficient and envy-free up to one good.
    papers: [caragiannis2019]
  - notion: nash
    why: If the items can be split, its optimum for additive values is efficient and envy-free.
    reading: [varian1974]
  - notion: ef1
    when: {negative: false}
    standard: Envy-freeness up to one good
    why: It always exists and is quick to find, so it is the promise to make.
    papers: [lipton2004]
  - notion: ef1
    why: With additive values it exists even for a mix of goods and chores.
    reading: [aziz2021]
  - notion: leximin
    when: {comparable: true}
    why: On one scale of value, it does best by whoever ends up with least.
  - notion: mms
    why: It tells each person what they could claim by cutting the bundles and choosing last.
    papers: [budish2011]

- id: chores
  title: Dividing chores
  measure: each person's own dislike of their tasks
  traits: {cost: true, indivisible: true, comparable: false}
  names: chore, housework, household task, washing up, unpleasant task, cleaning duty,
    household duty, undesirable task, take trash, admin duty, domestic task, boring task,
    committee work, nobody want, hoovering, mow lawn, unwanted task, divide bads, share bads,
    household work, house cleaning, cleaning rota, cleaning schedule, household job, flat cleaning,
    house job, mental load, domestic labour, domestic work, take bin, dirty work, unpleasant job,
    thankless, office housework, garbage duty, home task, kitchen duty, clean bathroom, one likes,
    unpopular task, unpopular job, tedious task, tedious job, annoying task, service task,
    admin task, cleaning task, cleaning job, home chore, non promotable
  topics: dishes, laundry, cleaning, ironing, errand, tidying
  words: cooking, trash, rubbish, bin, bathroom, kitchen, toilet, roommate, flatmate, housemate,
    household, duty, task, dislike, hate, unpleasant, tedious, couple, spouse, partner, wife,
    husband, kid, childcare, shopping, grocery, flat, house, home, mop, disutility, dull, annoying,
    garbage, recycling, sweep, dust, scrub, wash, vacuum, lawn, yard, garden, dog, litter, nappy,
    diaper, meal, argue, family, teenager, girlfriend, boyfriend, drudgery, menial, grunt, minutes,
    boring, dishwasher, organise, volunteer, nasty, dread, avoid, hated, loathe, unpopular,
    unwanted, job, shovel, snow, weeding, school run
  advice:
  - notion: ef1
    standard: Envy-freeness up to one chore
    why: Taking turns achieves it, so that any envy ends on dropping one chore.
    reading: [aziz2021, bhaskar2021]
  - notion: ef
    when: {indivisible: false}
    why: If tasks can be split, nobody need envy another's share.
  - notion: leximin
    when: {comparable: true}
    why: On one scale, such as hours, it lightens the heaviest burden first and wastes no effort.
  - notion: mms
    why: A benchmark, not always within reach, of the worst bundle in one's own best split.
    reading: [aziz2017, huang2021]
  avoid:
  - notion: efx
    when: {indivisible: true, cost: true}
    unless: {max_agents: 3}
    why: For chores it may not exist, even with additive costs.
    reading: [he2026]

- id: matching
  title: Assigning places by preference
  measure: each person's value for the place or courses that they get
  traits: {indivisible: true}
  names: course allocation, course seat, school choice, student project, student course,
    room assignment, housing allocation, social housing, public housing, parking spot,
    parking space, office space, hot desk, stable matching, residency match, assignment problem,
    refugee resettlement, kindergarten, school place, elective course, student school,
    ranked preference, first choice, assign student, allocate student, student preference,
    student topic, dissertation, assign room, allocate room, assign office, assign desk,
    assign seat, course registration, class registration, course bidding, school admission,
    school assignment, school seat, matching market, two sided matching, bipartite matching,
    capstone, clinical placement, mentor mentee, summer camp, parking permit, student housing,
    council housing, ranked wish, ranked list student, wish list, dorm room, dormitory room,
    thesis topic, thesis supervisor, daycare place, oversubscribed, mentee, supervisor student,
    deferred acceptance, gale shapley, stable marriage, top trading cycle, school lottery,
    workshop preference, assign workshop, participant workshop, participant preference,
    project preference, project allocation, project assignment, student allocation,
    course assignment, hospital resident, stable roommate, preference matching,
    preference assignment, boston mechanism, ttc, child school, children school, pupil school,
    assign pupil
  topics: student, mentor
  words: intern, team, course, seat, class, preference, choice, match, project, supervisor, room,
    office, desk, school, pupil, university, lottery, seminar, placement, housing, apartment, rank,
    elective, module, enrol, topic, applicant, bid, parking, workshop, wish, spot, advisor,
    nursery, locker, popular, full, capacity, place, sign up, register, tutorial, lab, section,
    rotation, trainee, graduate, freshman, resident, family, bedroom, cubicle, top choice, prefer,
    favourite, host, activity, kid, child, summer, dorm, dormitory, thesis, daycare, internship,
    tutor, lab partner, host family, halls, slot, pick, option, choose
  recipe: places
  standard:
  - name: Deferred acceptance
    why: Where schools or employers have priorities, it is stable, so nobody loses a place to
      someone of lower priority, and strategy-proof for applicants who may rank every option.
    reading: [gale1962, abdulkadiroglu2003]
    software: matching (HospitalResident)
  - name: Approximate competitive equilibrium from equal incomes
    why: For several courses each, students buy seats with nearly equal budgets.
    papers: [budish2011]
    software: fairpyx (A_CEEI)
  advice:
  - notion: leximin
    why: With no priorities, it gives as few as possible a poor choice. It is not strategy-proof.
    computation: polynomial for one place each, else NP-hard

- id: reviewer-assignment
  title: Assigning reviewers to papers
  measure: the total expertise or bids of each paper's reviewers
  traits: {indivisible: true}
  names: reviewer assignment, paper assignment, peer review, reviewer paper, paper matching,
    reviewer matching, programme committee, program committee, pc member, conference submission,
    openreview, easychair, hotcrp, referee paper, reviewer bid, reviewer proposal, area chair,
    reviewer submission, judge project, conference paper, review quota, reviewer load,
    reviewer abstract, reviewer talk, proposal assignment, submission assignment, fairflow,
    minmax solver, tpms
  topics: reviewer, submission, referee, manuscript, submitter
  words: paper, conference, bid, expertise, affinity, conflict interest, review, proposal, abstract,
    journal, panel, grant, judge, load
  recipe: reviews
  advice:
  - notion: leximin
    standard: Max-min review quality
    why: It first serves the paper with the weakest reviewers, which the best total can neglect.
    papers: [stelmakh2019]
  - notion: ef1
    why: No paper would prefer another's reviewers, but for one of them.
    reading: [payan2022]
    computation: needs a turn-taking rule made for limits on reviewers' loads

- id: lotteries
  title: Lotteries
  measure: each person's expected value, before the draw
  traits: {comparable: false}
  names: lottery, raffle, random assignment, probabilistic serial, serial dictatorship, ex ante,
    random allocation, draw lots, random priority, ticket ballot, weighted lottery, giveaway,
    random draw, randomised allocation, sortition, random selection, random winner, pick winner,
    winner selection, weighted draw, drawing lots, sweepstake
  topics: chance, odds
  words: random, randomly, draw, probability, ticket, winner, win, luck, entry, prize, permit, place
  recipe: elsewhere
  standard:
  - name: Probabilistic serial
    why: From rankings alone it gives chances that nobody envies, and a draw can then be envy-free
      up to one item. People can gain by lying.
    papers: [aziz2023]
    software: socialchoicekit
  - name: Random serial dictatorship
    why: People choose in a random order. Nobody gains by lying, though the chances may be envied.
    reading: [guo2023]
    software: socialchoicekit
  advice:
  - notion: nash
    why: Over the chances its optimum is efficient and envy-free, and a lottery can deliver them.
    papers: [aziz2023]
  - notion: ef
    why: Chances can be split where items cannot, so nobody need envy another's.
    papers: [aziz2023]

- id: timetabling
  title: Timetables and fixtures
  measure: each group's penalty for bad slots, gaps and travel
  traits: {cost: true, indivisible: true, repeated: true}
  names: timetable, exam schedule, class schedule, home away, meeting time, time zone, timezone,
    sports schedule, lecture schedule, away game, course schedule, school schedule,
    university schedule, match schedule, game schedule, exam slot, lecture slot, early lecture,
    back to back, meeting slot, recurring meeting, practice slot, training slot, stand up,
    match order, fixture schedule, fixture generation, round robin tournament, round robin schedule,
    bye, home game, tournament schedule, league schedule, rest match, match court, unitime
  topics: fixture, tournament, league, standup, lecture, exam, kickoff
  words: class, lesson, slot, period, teacher, student, semester, classroom, morning, match, game,
    team, season, travel, rest, meeting, football, soccer, basketball, club, venue, gap,
    curriculum, calendar, pitch, court, professor, early, late, friday, monday, afternoon, 8am,
    derby, cricket, hockey, rugby, baseball, tennis, opponent, away, round robin, session, clash,
    conflict, free period, midnight, global, office, overseas, dawn
  advice:
  - notion: leximin
    standard: Max-min fair timetabling
    why: It repairs the worst timetable first, and local search can optimise it.
    papers: [muhlenthaler2012]
  - notion: maxmin
    why: It caps anyone's penalty, with little change to an existing model.

- id: instrument-time
  title: Satellite and instrument time
  measure: the value of each user's granted requests, over their entitlement
  traits: {indivisible: true, repeated: true}
  names: satellite, earth observation, observing time, beam time, beamtime, beamline, observatory,
    instrument time, synchrotron, ground station, lab equipment, shared equipment, imaging request,
    spacecraft, equipment booking, spectrometer, mri scanner time, machine time, wind tunnel,
    cleanroom, particle accelerator, quantum computer, remote sensing, deep space network,
    lab instrument, research vessel, lab time, observation scheduling, observation scheduler,
    telescope time, time allocation committee, satnogs
  topics: telescope, microscope, constellation
  words: observation, imaging, orbit, instrument, request, proposal, astronomer, acquisition,
    booking, pass, agency, mission, scientist, facility, night, sequencer, scanner, photo, window,
    lab, researcher, group, hour, sky, target, nmr, cryo, laser, tasking, downlink, swath,
    oversubscribed, facility time
  per: entitlements
  advice:
  - notion: leximin
    standard: Leximin sharing
    why: It serves the least-served user first, and still fills every usable window.
    papers: [bouveret2006]
  - notion: spread
    why: The widest gap is easy to agree on, as a second objective beside total value. Alone it
      rewards levelling down.
    papers: [tangpattanakul2012]

- id: divisible-goods
  title: Dividing a budget or other divisible good
  measure: each party's own value for its share
  names: cake cutting, divide cake, split cake, share cake, divide land, budget allocation,
    split budget, divide budget, grant money, divisible, fishing quota, subsidy, split money,
    divide money, distribute fund, allocate fund, distribute budget, share budget, share pizza,
    split pizza, farmland, catch quota, timeshare, share pie, split pie, divide pie, divide pizza,
    split land, allocate land, department budget, research budget, marketing budget, school budget,
    split fund, divide fund, allocate money, distribute money, share money, share fund,
    allocate grant, distribute grant, pot money, fixed budget, airtime candidate, divide time,
    scholarship money, scholarship fund, quadratic funding, matching fund, cut choose, moving knife
  topics: funding, budget
  words: money, grant, land, plot, cake, pizza, pie, department, division, school, district,
    region, programme, spending, quota, fishery, acre, hectare, pot, cash, capital, investment,
    allowance, dollar, euro, slice, annual, unit, finance, financial, million, appropriation,
    ministry, municipality, state, faculty, team, charity, formula, headcount, fish, catch, boat,
    pasture, field, territory, continuous
  advice:
  - notion: nash
    when: {indivisible: false}
    standard: Competitive equilibrium from equal incomes
    why: With additive values its optimum is efficient and envy-free, whatever each party's units.
    reading: [varian1974]
  - notion: nash
    why: For whole goods with additive values, its optimum is efficient and envy-free up to one.
    papers: [caragiannis2019]
  - notion: leximin
    why: On one scale, such as the share of a claim met, it equalises as far as it can without waste.
  - notion: prop
    why: An n-th of the whole, by one's own values, is the least that each party will accept.
    reading: [stromquist1980]

- id: collective-choice
  title: Choosing for a whole group
  measure: each member's satisfaction with the common outcome
  traits: {indivisible: true}
  names: participatory budgeting, voter, committee selection, social choice, ballot,
    group recommendation, referendum, public project, citizen assembly, collective decision,
    multiwinner, gerrymandering, redistricting, group decision making, group choose,
    pick restaurant, city budget vote, public decision, select committee, elect, electoral,
    vote project, vote budget, vote proposal, resident vote, member vote, approval ballot,
    approval voting, equal shares method, multi winner, phragmen, voting method, voting rule,
    voting system, voting, candidate vote, pav, stv, single transferable vote, equal shares rule,
    justified representation, proportional approval, approval committee, ranked choice, condorcet,
    schulze
  topics: election, committee
  words: majority, minority, citizen, project, proposal, seat, party, represent, representation,
    consensus, poll, candidate, friend, resident, approval, board, constituency, agree, compromise,
    outvoted, restaurant, movie, opinion, preference, option, alternative, delegate, council,
    union, assembly, deliberation, shortlist, holiday, destination, thermostat, winner, borda,
    ranked choice, district
  recipe: elsewhere
  standard:
  - name: Proportional approval voting
    why: For a committee, every large enough group of voters who agree gets its share of the seats.
    papers: [aziz2017b]
    software: abcvoting
  - name: Method of equal shares
    why: Each voter spends an equal part of the budget. It is proportional and quick, and takes
      projects with different costs.
    papers: [peters2020, peters2020b]
    software: pabutools
  advice:
  - notion: leximin
    why: For one decision in a small group, it picks what the unhappiest member minds least. For
      seats, it would give a minority as many as the majority.
    reading: [sreedurga2022]
  avoid:
  - notion: ede:0.5
    why: It is not proportional; with 10 seats it gives a 10% minority none.

- id: apportionment
  title: Apportioning seats
  measure: each party's seats for a vote, weighted by its votes
  traits: {indivisible: true}
  names: apportionment, seat party, seat vote, seat state, parliament seat, hondt, dhondt,
    sainte lague, largest remainder, divisor method, huntington hill, alabama paradox, party list,
    seat population, proportional representation, house representatives, congressional seat,
    highest average, hare quota, webster method, hamilton method, integer proportional,
    delegate state, round percentage, d hondt, list seat, seat allocation, seat distribution,
    seat calculation, allocate seat, overhang seat, biproportional, hare niemeyer, droop quota
  topics: parliament, seat, legislature, congress
  words: party, vote, state, population, proportional, proportionally, proportion, remainder,
    rounding, integer, province, delegate, representative, election, mandate, quota, district
  recipe: elsewhere
  standard:
  - name: Divisor methods
    why: Divide each party's votes by one number and round. Webster's (Sainte-Laguë) rounds to the
      nearest and is even-handed; D'Hondt rounds down, which favours large parties.
    reading: [balinski1979]
    software: apportionment
  advice:
  - notion: hoover
    why: Weighted by votes, it is the share of the seats that are misplaced. Use it to report.
    reading: [balinski1979]
    computation: minimised by the largest remainder method
  avoid:
  - notion: leximin
    why: On seats for a vote it gives even the smallest party a seat before any gets a second.

- id: group-decisions
  title: Decisions about groups
  measure: each person's outcome, such as 1 for accepted, and their group
  traits: {indivisible: true, repeated: true}
  names: loan, hiring, credit scoring, lending, mortgage, admission, recidivism, parole, bail,
    demographic, statistical parity, disparate impact, equal opportunity, equalised odds,
    protected attribute, protected group, racial, ethnicity, ethnic, discrimination, discriminate,
    classifier, men women, male female, approval rate, acceptance rate, recruitment, job applicant,
    group fairness, adverse impact, four fifths, facial recognition, selection rate,
    sensitive attribute, algorithmic bias, pay gap, false positive, age group, cv screening,
    resume screening, job candidate, credit card, credit limit, credit decision, biased model,
    model bias, bias women, biased women, reject women, black white, minority applicant,
    female applicant, protected class, protected characteristic, equal treatment, risk assessment,
    risk score, sentencing, stop search, predictive policing, fairlearn, aif360, compas, eeoc,
    sexism, racism, ageism, skin tone, underwriting, decision group, promotion rate, ml fairness,
    default risk, true positive, older applicant, female candidate, gender bias, racial bias,
    fairness audit, bias audit, approve loan, loan application, hiring decision, admit student,
    credit approval, insurance claim denial, model group, treat group, demographic group, sex age,
    minority group, boys girls, defendant, borrower, unprivileged, privileged group,
    classification fairness, classification bias, calibration group, sensitive feature,
    predictive parity, bias mitigation, bias detection, aequitas, counterfactual fairness,
    equality opportunity, average odds, model fairness, intersectional
  topics: gender, race, resume, nationality, protected, applicant, biased, women, disability,
    religion
  words: application, candidate, approve, approval, reject, accept, bias, group, woman, men, sex,
    age, minority, black, white, credit, screening, promotion, interview, hire, cv, model,
    prediction, classification, decision, audit, insurance, fraud, risk, score, parity, bank,
    college, police, deny, shortlist, older, younger, subgroup, outcome, eligibility,
    machine learning, immigrant, flag, female, male, hispanic, latino, asian, muslim, disabled,
    elderly, pregnant, veteran, migrant, accent, dialect, face, tool, algorithm, ai, ml, threshold,
    label, recall, precision, hr, recruiter, employer, lender, offer, admit, turned down, treat,
    favour, diagnosis, welfare, underrepresented, diversity, rate, caste, boy, girl, granted,
    scholarship, check, equally likely, debias, individual
  standard:
  - name: Equalised odds
    why: Where the true outcomes are known, each group should have the same rates of false
      acceptance and false rejection.
    papers: [hardt2016]
    software: fairlearn
  - name: Calibration within groups
    why: A score should mean the same risk in every group. Where base rates differ, an imperfect
      score cannot also have equalised odds, so choose.
    papers: [pleiss2017]
    software: scikit-learn (calibration_curve, for each group)
  advice:
  - notion: parity
    standard: Demographic parity
    why: It compares the groups' rates, whoever is qualified. Keep only the qualified, and it tests
      equal opportunity.
    reading: [dwork2012, hardt2016]
  - notion: maxmin
    why: On the groups' means, it lifts the worst-off group and, unlike parity, gains nothing by
      only harming the others.
    reading: [hashimoto2018]

- id: income-inequality
  title: Income and wealth inequality
  measure: each household's income, with its survey weight
  names: income inequality, income distribution, poverty, household income, wage, lorenz,
    redistribution, gdp, tax policy, household survey, pay inequality, economic inequality,
    earnings inequality, income gap, living standard, health inequality, payroll, gini coefficient,
    disposable income, rich poor, pay distribution, pay dispersion, basic income, tax reform,
    minimum wage, net worth, social inequality, regional inequality, pay raise, ceo pay, decile,
    quintile, gini index, inequality measure, inequality index, inequality metric, theil, palma,
    income share, wealth distribution, top share, atkinson
  topics: wealth, salary, compensation, income, earnings, census
  words: household, rich, poor, pay, tax, population, country, survey, percentile, gini,
    consumption, welfare, benefit, pension, economy, capita, inequality, disposable, transfer,
    concentration, employee, microdata, silc, bracket, median, top, bottom, class, billionaire,
    asset, expenditure, nation, national, regional, province, economist, progressive, mobility,
    gap, raise, life expectancy
  advice:
  - notion: gini
    standard: Gini coefficient
    why: The figure that others report. Like any index it rewards levelling down, so give the mean
      beside it.
    reading: [weymark1981]
  - notion: atkinson:0.5
    standard: Atkinson index
    why: It states its aversion to inequality openly, and reads as a share of income wasted. It too
      is for reporting.
    reading: [atkinson1970]
  - notion: ede:0.5
    why: To choose among policies, it ranks them by level and equality together, in money.
    reading: [atkinson1970]
  avoid:
  - notion: variance
    why: It quadruples when every income doubles, so it cannot compare years or currencies.

- id: general-optimisation
  title: General resource allocation
  measure: each agent's utility
  names: resource allocation, combinatorial optimisation, multi objective optimisation, knapsack,
    social welfare, price fairness, spanning tree, fair optimisation, general optimisation,
    fairness efficiency, welfare function, share resource, divide resource, distribute resource,
    fair objective, pareto front, fair allocation, fair distribution, allocation problem,
    optimisation model, optimisation problem, utility agent, scarce resource, limited resource,
    multi criteria
  topics: milp, lp, solver, cvxpy, gurobi, cplex, pyomo, ortools, ampl, linearise
  words: resource, utility, objective, optimisation, linear program, integer program,
    convex, constraint, combinatorial, stakeholder, pareto,
    tradeoff, trade off, generic, general, agent, efficiency
  advice:
  - notion: ggf
    why: It is fair, efficient and linear, and takes benefits or costs of any sign.
    papers: [ogryczak2003, nguyen2017]
  - notion: ef1
    when: {indivisible: true}
    why: If agents get bundles of items and value them differently, this can always be promised.
    papers: [lipton2004]
  - notion: leximin
    standard: Lexicographic max-min
    why: It gives the worst-off absolute priority, and wastes nothing.
    papers: [ogryczak2014, chen2023]
  - notion: proportional
    standard: Proportional fairness
    why: In a convex problem where each could reach the same utility alone, its worst loss of the
      total is 58% among 18 agents, against max-min's 80%. Among 1,000 both can lose over 90%.
    papers: [bertsimas2011]
