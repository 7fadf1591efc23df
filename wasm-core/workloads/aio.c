// The calls that one worker has in flight. The names are those of Linux's fs/aio.c.
#include "workloads/aio.h"

#include "workloads/calls.h"

typedef struct kioctx {
    int64_t in_flight;
    wait_queue_t waiters;
    pool_t kiocbs;
} kioctx_t;

typedef struct {
    dio_t dio;
    worker_t *worker;
    file_t *file;
    call_t call;
    int64_t since_ns, bytes;
} kiocb_t;

void aio_setup(worker_t *worker) {
    const task_settings_t *config = worker->task->settings;
    bool one_file_each_call = config->type == TASK_WRITE || config->type == TASK_READ;
    if (config->io_depth > 1 && one_file_each_call && config->o_direct && !config->o_sync &&
        kernel()->submit_direct_io)
        worker->aio = arena_new(kioctx_t, 1);
}

static void aio_complete(io_batch_t *batch) {
    kiocb_t *iocb = container_of(batch, kiocb_t, dio.batch);
    kioctx_t *context = iocb->worker->aio;
    if (iocb->call == CALL_WRITE)
        file_release(iocb->file, &iocb->dio.range);
    call_completed(iocb->worker, iocb->call, iocb->since_ns, iocb->bytes);
    pool_free(&context->kiocbs, iocb);
    context->in_flight--;
    wake_up_all(&context->waiters);
}

static step_t io_getevents(worker_t *worker, int64_t most_in_flight) {
    thread_t *thread = &worker->process.thread;
    kioctx_t *context = worker->aio;
    BEGIN_BARE(thread);
    while (context->in_flight > most_in_flight)
        AWAIT(sleep_on(thread, &context->waiters, THREAD_WAITING_IO,
                       cause_comparing(RULE_DIRECT_IO, thread->device, context->in_flight, 0)));
    END;
}

step_t aio_submit(worker_t *worker, file_t *file, int64_t offset, int64_t bytes) {
    process_t *process = &worker->process;
    struct {
        kiocb_t *iocb;
    } *f = NULL;
    BEGIN(&process->thread, f);
    f->iocb = pool_new(&worker->aio->kiocbs, kiocb_t);
    *f->iocb = (kiocb_t){.dio.batch = {.pending = 1, .done = aio_complete},
                         .worker = worker,
                         .file = file,
                         .call = process->call,
                         .since_ns = process->call_since_ns,
                         .bytes = bytes};
    worker->aio->in_flight++;
    AWAIT(kernel()->submit_direct_io(process, &f->iocb->dio, file, offset, bytes));
    batch_put(&f->iocb->dio.batch);
    AWAIT(io_getevents(worker, worker->task->settings->io_depth - 1));
    process_moved(process, bytes);
    END;
}

step_t aio_drain(worker_t *worker) {
    return worker->aio ? io_getevents(worker, 0) : DONE;
}
