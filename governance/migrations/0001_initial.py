import django.db.models.deletion
import django.utils.timezone
import ledger.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('graph', '0001_initial'),
        ('ledger', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='RateWindow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200, unique=True, verbose_name='key')),
                ('count', models.IntegerField(default=0, verbose_name='count')),
                ('ends_at', models.DateTimeField(db_index=True, verbose_name='ends at')),
            ],
            options={
                'verbose_name': 'rate window',
                'verbose_name_plural': 'rate windows',
            },
        ),
        migrations.CreateModel(
            name='ModelOutage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('since', models.DateTimeField(default=django.utils.timezone.now)),
                ('failures', models.IntegerField(default=0)),
                ('retry_at', models.DateTimeField(default=django.utils.timezone.now, help_text='The base makes no call before then.')),
                ('problem', models.JSONField(default=str, help_text='As a phrase.')),
                ('base', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to='graph.base')),
            ],
            options={
                'verbose_name': 'model outage',
                'verbose_name_plural': 'model outages',
            },
        ),
        migrations.CreateModel(
            name='Pair',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('turn', models.BigIntegerField(blank=True, help_text="Its place in the governor's queue, while it is in it.", null=True)),
                ('asked', models.BooleanField(default=False, help_text='Its card is open.')),
                ('for_people', models.BooleanField(default=False, help_text='An undo reopened it, so the governor leaves it alone.')),
                ('seen', models.CharField(blank=True, help_text='A digest of its sides when it was last judged.', max_length=32)),
                ('decision_id', models.BigIntegerField(blank=True, null=True)),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('left', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.entity')),
                ('right', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.entity')),
            ],
            options={
                'verbose_name': 'pair',
                'verbose_name_plural': 'pairs',
            },
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('claim', 'Claim'), ('conflict', 'Conflict'), ('duplicate', 'Duplicate'), ('cardinality', 'Cardinality'), ('rule', 'Rule')], max_length=12)),
                ('value_key', models.CharField(blank=True, help_text='Empty when it is about the whole slot.', max_length=32)),
                ('ends', models.BooleanField(default=False)),
                ('reason', models.CharField(blank=True, max_length=20)),
                ('rank', models.SmallIntegerField(help_text='Lower ranks are shown first.')),
                ('open', models.BooleanField(default=True)),
                ('opened_at', models.DateTimeField()),
                ('answer', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('predicate', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.predicate')),
                ('rule', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.rule')),
                ('subject', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.entity')),
                ('pair', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='governance.pair')),
            ],
            options={
                'verbose_name': 'card',
                'verbose_name_plural': 'cards',
            },
        ),
        migrations.CreateModel(
            name='AgentDecision',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, help_text='No worker takes it before then.')),
                ('lease', models.CharField(blank=True, help_text='Set while a worker has it.', max_length=16)),
                ('tries', models.IntegerField(default=0, help_text='How often the model gave no usable reply on it.')),
                ('problem', models.JSONField(blank=True, default=str, help_text='What went wrong at the last try, as a phrase.')),
                ('at', models.DateTimeField()),
                ('action', models.CharField(choices=[('merge', 'merge'), ('keep', 'keep'), ('unsure', 'unsure')], max_length=10)),
                ('status', models.CharField(choices=[('proposed', 'Proposed'), ('applied', 'Applied'), ('accepted', 'Accepted'), ('overridden', 'Overridden'), ('reverted', 'Reverted'), ('superseded', 'Superseded')], max_length=12)),
                ('confidence', models.FloatField()),
                ('judged_by', models.TextField(help_text="Precedent, rule, scorer, or the model's name.")),
                ('stage', models.CharField(blank=True, choices=[('batch', 'Batch'), ('second_look', 'Second Look'), ('exam', 'Batch, once a model has passed the exam')], help_text='What a model would do with it next.', max_length=12)),
                ('wording', models.JSONField(help_text='Its reason, as a phrase for any language.')),
                ('held_by', models.CharField(blank=True, help_text='Why the impact gate held a merge.', max_length=20)),
                ('question', models.JSONField(blank=True, default=str, help_text='What it asked people, as a phrase.')),
                ('precedents', models.JSONField(blank=True, default=list)),
                ('trace', models.JSONField(blank=True, default=list)),
                ('calls', models.IntegerField(default=0, help_text='Calls to a model.')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('entry', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
                ('pair', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='governance.pair')),
            ],
            options={
                'verbose_name': 'agent decision',
                'verbose_name_plural': 'agent decisions',
                'db_table': 'agent_decisions',
            },
        ),
        migrations.CreateModel(
            name='Pulse',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('web', 'Web'), ('worker', 'Worker'), ('model_worker', 'Model Worker'), ('beat', 'Beat')], max_length=12)),
                ('process', models.TextField(help_text='Its machine and process id.')),
                ('at', models.DateTimeField()),
                ('task_at', models.DateTimeField(help_text='When it last began a task or, if it is beat, sent one.')),
                ('marks', models.JSONField(help_text='Digests of the settings that all processes must share.')),
            ],
            options={
                'verbose_name': 'pulse',
                'verbose_name_plural': 'pulses',
                'constraints': [models.UniqueConstraint(fields=('kind', 'process'), name='one_pulse')],
            },
        ),
        migrations.CreateModel(
            name='Retraction',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('observation', 'Observation'), ('import', 'Import'), ('source', 'Source'), ('token', 'Token')], max_length=12)),
                ('target_id', models.BigIntegerField()),
                ('name', models.TextField()),
                ('undone', models.BooleanField(default=False)),
                ('first_slot', models.BigIntegerField(default=0)),
                ('slots', models.IntegerField(default=0)),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('entry', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
            ],
            options={
                'verbose_name': 'retraction',
                'verbose_name_plural': 'retractions',
            },
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('accepted', models.BooleanField()),
                ('was_fact', models.BooleanField(default=False, help_text='The claim had been committed.')),
                ('teaches', models.BooleanField(default=True, help_text='A bulk answer applies, but teaches nothing.')),
                ('until', models.DateTimeField(blank=True, help_text='An overruled value stays as history until then.', null=True)),
                ('lost', models.BooleanField(default=False, help_text='It was rejected only because another value was chosen.')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('claim', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.claim')),
                ('entry', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
            ],
            options={
                'verbose_name': 'ruling',
                'verbose_name_plural': 'rulings',
            },
        ),
        migrations.CreateModel(
            name='SpotCheck',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('decider', models.TextField()),
                ('right', models.BooleanField()),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('checked', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
            ],
            options={
                'verbose_name': 'spot check',
                'verbose_name_plural': 'spot checks',
            },
        ),
        migrations.CreateModel(
            name='StaleSlot',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('reread', models.BooleanField(default=False, help_text='Its claims are first read again under the new set-up.')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('predicate', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.predicate')),
                ('subject', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.entity')),
            ],
            options={
                'verbose_name': 'stale slot',
                'verbose_name_plural': 'stale slots',
            },
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('measure', models.CharField(max_length=12)),
                ('name', models.TextField(blank=True)),
                ('day', models.DateField()),
                ('part', models.SmallIntegerField(default=0, help_text="Each part of a day's automatic decisions has one sample.")),
                ('count', models.BigIntegerField()),
                ('lot', models.FloatField(default=1, help_text='Each decision draws one, and the lowest is the sample.')),
                ('sample_id', models.BigIntegerField(default=0)),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
            ],
            options={
                'verbose_name': 'tally',
                'verbose_name_plural': 'tallies',
            },
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('service', models.CharField(choices=[('github', 'GitHub'), ('slack', 'Slack')], max_length=10, verbose_name='service')),
                ('secret', models.CharField(blank=True, editable=False, max_length=500)),
                ('base', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='webhooks', to='graph.base', verbose_name='base')),
                ('token', models.OneToOneField(editable=False, on_delete=django.db.models.deletion.PROTECT, to='graph.token', verbose_name='token')),
            ],
            options={
                'verbose_name': 'webhook',
                'verbose_name_plural': 'webhooks',
            },
        ),
        migrations.CreateModel(
            name='Exam',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, help_text='No worker takes it before then.')),
                ('lease', models.CharField(blank=True, help_text='Set while a worker has it.', max_length=16)),
                ('tries', models.IntegerField(default=0, help_text='How often the model gave no usable reply on it.')),
                ('problem', models.JSONField(blank=True, default=str, help_text='What went wrong at the last try, as a phrase.')),
                ('model', models.TextField()),
                ('endpoint', models.TextField()),
                ('passed', models.BooleanField(blank=True, help_text='Empty until the model has answered.', null=True)),
                ('mistakes', models.JSONField(blank=True, default=list, help_text='As phrases.')),
                ('taken_at', models.DateTimeField(blank=True, null=True)),
                ('base', models.ForeignKey(blank=True, help_text='Whose budget paid for it.', null=True, on_delete=django.db.models.deletion.PROTECT, to='graph.base')),
            ],
            options={
                'verbose_name': 'exam',
                'verbose_name_plural': 'exams',
                'constraints': [models.UniqueConstraint(fields=('model', 'endpoint'), name='one_exam')],
            },
        ),
        migrations.CreateModel(
            name='Extraction',
            fields=[
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, help_text='No worker takes it before then.')),
                ('lease', models.CharField(blank=True, help_text='Set while a worker has it.', max_length=16)),
                ('tries', models.IntegerField(default=0, help_text='How often the model gave no usable reply on it.')),
                ('problem', models.JSONField(blank=True, default=str, help_text='What went wrong at the last try, as a phrase.')),
                ('observation', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, primary_key=True, serialize=False, to='graph.observation')),
                ('state', models.CharField(choices=[('queued', 'Queued'), ('read', 'Read'), ('skipped', 'Skipped')], default='queued', max_length=8)),
                ('read_to', models.IntegerField(default=0, help_text='Characters of the text.')),
                ('model', models.TextField(blank=True, help_text='The model that read the latest part.')),
                ('claims', models.IntegerField(default=0, help_text='Claims that were added.')),
                ('dropped', models.IntegerField(default=0, help_text='Claims that were malformed, or not in the text.')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
            ],
            options={
                'verbose_name': 'extraction',
                'verbose_name_plural': 'extractions',
                'indexes': [models.Index(fields=['base', 'state', 'due_at'], name='extraction_queue')],
            },
        ),
        migrations.CreateModel(
            name='Mail',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('to', models.EmailField(max_length=254)),
                ('subject', models.TextField()),
                ('body', models.TextField()),
                ('tries', models.IntegerField(default=0)),
                ('next_try', models.DateTimeField()),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('error', models.TextField(blank=True)),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
            ],
            options={
                'verbose_name': 'mail',
                'verbose_name_plural': 'mail',
                'indexes': [models.Index(condition=models.Q(('sent_at', None)), fields=['next_try'], name='unsent_mail')],
            },
        ),
        migrations.CreateModel(
            name='ModelDay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(help_text="In the base's time zone.")),
                ('model_calls', models.PositiveIntegerField(default=0, help_text='The exam, batches and second looks.')),
                ('second_look_calls', models.PositiveIntegerField(default=0)),
                ('extraction_calls', models.PositiveIntegerField(default=0)),
                ('input_tokens', models.PositiveBigIntegerField(default=0)),
                ('output_tokens', models.PositiveBigIntegerField(default=0)),
                ('base', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, to='graph.base')),
            ],
            options={
                'verbose_name': 'model day',
                'verbose_name_plural': 'model days',
                'constraints': [models.UniqueConstraint(fields=('base', 'day'), name='one_model_day')],
            },
        ),
        migrations.CreateModel(
            name='OwnersWord',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('owner', models.EmailField(max_length=254)),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('entry', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
            ],
            options={
                'verbose_name': 'owner’s word',
                'verbose_name_plural': 'owners’ words',
                'indexes': [models.Index(fields=['owner', 'id'], name='word_by_owner')],
            },
        ),
        migrations.AddIndex(
            model_name='pair',
            index=models.Index(condition=models.Q(('turn__isnull', False)), fields=['turn'], name='pair_queue'),
        ),
        migrations.AddConstraint(
            model_name='pair',
            constraint=models.UniqueConstraint(fields=('left', 'right'), name='one_pair'),
        ),
        migrations.AddIndex(
            model_name='card',
            index=models.Index(condition=models.Q(('open', True)), fields=['base', 'rank', 'id'], name='open_cards'),
        ),
        migrations.AddIndex(
            model_name='card',
            index=models.Index(condition=models.Q(('open', True)), fields=['predicate', 'rank', 'id'], name='cards_by_predicate'),
        ),
        migrations.AddConstraint(
            model_name='card',
            constraint=models.UniqueConstraint(fields=('subject', 'predicate', 'value_key', 'kind', 'ends'), name='one_card'),
        ),
        migrations.AddConstraint(
            model_name='card',
            constraint=models.UniqueConstraint(condition=models.Q(('pair__isnull', False)), fields=('pair',), name='one_duplicate_card'),
        ),
        migrations.AddConstraint(
            model_name='card',
            constraint=models.UniqueConstraint(condition=models.Q(('subject', None)), fields=('predicate',), name='one_cardinality_card'),
        ),
        migrations.AddIndex(
            model_name='agentdecision',
            index=models.Index(condition=models.Q(('status', 'proposed')), fields=['base', 'stage', 'due_at'], name='model_queue'),
        ),
        migrations.AddIndex(
            model_name='agentdecision',
            index=models.Index(fields=['base', 'status', 'action', 'id'], name='decisions_by_status'),
        ),
        migrations.AddIndex(
            model_name='agentdecision',
            index=models.Index(fields=['pair'], name='decisions_by_pair'),
        ),
        migrations.AddIndex(
            model_name='agentdecision',
            index=models.Index(condition=models.Q(('calls__gt', 0)), fields=['id'], name='decisions_of_models'),
        ),
        migrations.AddConstraint(
            model_name='tally',
            constraint=models.UniqueConstraint(fields=('base', 'measure', 'day', 'name', 'part'), name='one_tally'),
        ),
    ]
