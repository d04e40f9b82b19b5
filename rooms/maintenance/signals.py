from django.dispatch import Signal

#: Sent at the start and then every 30 seconds, by each server process, on the thread that tables share.
#: So a receiver only looks whether something is due, and leaves the work to a job.
half_minute = Signal()
#: Sent once a day, for the apps above to enqueue their own retention.
tidying = Signal()
