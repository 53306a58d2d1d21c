:- module(version_space,
          [ version_space/3,            % :Examples, -Upper, -Lower
            version_space/4,            % :Attributes, +Examples, -Upper, -Lower
            examples_space/2,           % :Examples, -Space
            examples_space/3,           % :Attributes, +Examples, -Space
            space_update/3,             % +Examples, +Space0, -Space
            space_status/2,             % +Space, -Status
            space_size/2,               % +Space, -Size
            space_size/3,               % +Space, -Size, +Options
            space_specific/2,           % +Space, -Hypothesis
            space_specific/3,           % +Space, -Hypothesis, +Options
            space_general/2,            % +Space, -Hypothesis
            space_shortest/4,           % +Space, +Count, -Hypotheses, +Options
            space_bundles/2,            % +Space, -Factors
            space_part/3,               % +Space, -Places, -Part
            space_member/2,             % +Space, ?Hypothesis
            space_covers/3,             % +Space, +Hypothesis, +Instance
            space_more_general/3,       % +Space, +General, +Specific
            space_verdict/3,            % +Space, +Instance, -Verdict
            space_votes/3,              % +Space, +Instance, -Votes
            space_votes/4,              % +Space, +Instance, -Votes, +Options
            space_question/3,           % +Space, -Instance, -Votes
            space_question/4,           % +Space, -Instance, -Votes, +Options
            space_conflict/2,           % +Space, -Conflict
            space_conflict/3,           % +Space, -Conflict, +Options
            space_step/2,               % +Space, -Step
            space_step/3,               % +Space, -Step, +Options
            find_s/2,                   % :Examples, -Hypothesis
            find_s/3,                   % :Attributes, +Examples, -Hypothesis
            dual_find_s/2,              % :Examples, -Hypothesis
            dual_find_s/3,              % :Attributes, +Examples, -Hypothesis
            task_space/2,               % +Task, -Space
            task_space/3,               % +Task, -Space, +Options
            induce/1,                   % +Task
            induce/2,                   % +Task, -Program
            induce/3,                   % +Task, -Program, +Options
            space_reason/2,             % +Space, -Reason
            space_reason/3,             % +Space, +Conflict, -Reason
            space_sharing/2,            % +Space, :Goal
            taxonomy_edges/3,           % :Nodes, -Edges, -Complete
            print_space/1,              % +Space
            print_space/2,              % +Space, +Options
            print_trace/1,              % +Space
            print_trace/2               % +Space, +Options
          ]).
:- use_module(version_space/budget, [within/2]).
:- use_module(version_space/space).
:- autoload('version_space/answers/conflict', [conflict/2]).
:- autoload('version_space/answers/print', [write_space/2, write_trace/2]).
:- autoload('version_space/clauses/induce',
            [ any_conflict/2, collapse_reason/3, conflict_reason/3, file_space/3, sharing/2,
              task_program/4, write_program/1
            ]).
:- autoload('version_space/find_s', [follow/4]).
:- autoload('version_space/language', [consistent/3, more_general/3]).
:- autoload('version_space/taxonomy/graph', [known_edges/4]).
:- autoload('version_space/trace', [trace_step/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(option), [option/2, option/3]).

:- meta_predicate
    version_space(:, -, -),
    version_space(:, +, -, -),
    examples_space(:, -),
    examples_space(:, +, -),
    find_s(:, -),
    find_s(:, +, -),
    dual_find_s(:, -),
    dual_find_s(:, +, -),
    space_sharing(+, 0),
    taxonomy_edges(:, -, -).

/** <module> Concept learning with version spaces

An *example* is +Instance or -Instance. An *instance* is a node of the calling
module's taxonomy, or a list of one value for each attribute. A value is any
ground term; `?` is a missing one.

A *taxonomy* is the clauses of dgeneralizes(Specific, General), or of
dgeneralize/2: the first argument directly generalises to the second.

A *hypothesis* has the shape of an instance, with a constraint for each value:
a value, a node, between(From, To), interval(Low, High), oneof(Values), or any(),
which covers all. A taxonomy's single root stands in place of any(). The hypothesis none()
covers nothing.

An *attribute* is one of:

  - Name
    The taxonomy under the examples' root if all their values are nodes, else nominal.
  - Name:nominal
    Unordered values: those of the examples.
  - Name:Values
    Unordered values: those of this list.
  - Name:taxonomy
    The nodes of the taxonomy.
  - Name:under(Node)
    The nodes of the taxonomy at or below Node.
  - Name:taxonomy(Closure), Name:taxonomy(Closure, Top)
    The nodes of the edges that call(Closure, Specific, General) gives, at or below Top.
  - Name:between(Low, High)
    Whole numbers.
  - Name:ordered(Values)
    Values in this order.
  - Name:sets(Values), Name:sets
    Unordered values, of which a constraint may take several.
  - Name:numeric
    Real numbers. A bound of an interval is closed(Number) or open(Number),
    and no bound is open(-inf) or open(inf).

Lists given without attributes get the attributes `x1`, `x2`, ... One whose
values are nodes is the taxonomy under their root, and any other is unordered.

In place of the list of attributes, another *language* may be named:

  - terms
    An instance is any ground term, and a hypothesis a term with variables.
  - language(Module)
    Module defines top/1, covers/2, more_general/2, generalisation/3 and
    specialisation/3, as docs/languages.md describes.

@see Tom Mitchell, "Machine Learning", chapter 2.
*/

%!  version_space(:Examples, -Upper, -Lower) is semidet.
%!  version_space(:Attributes, +Examples, -Upper, -Lower) is semidet.
%
%   Upper (G) and Lower (S) are the sorted lists of the most general and the
%   most specific hypotheses consistent with Examples. Fails if there are none.
%
%   ```
%   ?- version_space([+[japan, 1980], -[japan, 1970]], U, L).
%   U = [[any(), 1980]], L = [[japan, 1980]].
%   ```
%
%   @error type_error(example, Term) if Term is not +Instance or -Instance.
%   @error existence_error(taxonomy_node, Term) if Term is in no edge.
%   @error domain_error(acyclic_taxonomy, Cycle) if an example leads to a cycle.

version_space(Module:Examples, Upper, Lower) :-
    (   top_is_ruled_out(Examples)
    ->  learn(Module:local, Examples, Space)
    ;   learn(Module:inferred, Examples, Space)
    ),
    boundaries(Space, Upper, Lower).

version_space(Attributes, Examples, Upper, Lower) :-
    examples_space(Attributes, Examples, Space),
    boundaries(Space, Upper, Lower).

% Then the roots that no example leads to cannot matter, and are not looked for.
top_is_ruled_out(Examples) :-
    is_list(Examples),
    ground(Examples),
    memberchk(+_, Examples),
    memberchk(-_, Examples),
    \+ ( member(Missing, [+(?), -(?)]), memberchk(Missing, Examples) ).

boundaries(Space, Upper, Lower) :-
    findall(Specific, space_specific(Space, Specific), S),
    S \== [],
    findall(General, space_general(Space, General), G),
    sorted_hypotheses(S, Lower),
    sorted_hypotheses(G, Upper).

%!  examples_space(:Examples, -Space) is det.
%!  examples_space(:Attributes, +Examples, -Space) is det.
%
%   Space stands for all the hypotheses consistent with Examples, however many
%   or few. It is an opaque term, for the `space_` predicates and print_space/1.

examples_space(Module:Examples, Space) :-
    learn(Module:inferred, Examples, Space).

examples_space(Module:Attributes, Examples, Space) :-
    learn(Module:attributes(Attributes), Examples, Space).

%!  space_update(+Examples, +Space0, -Space) is det.
%
%   Space is learned from the examples of Space0, and then Examples.

space_update(Examples, Space0, Space) :-
    must_be(list, Examples),
    space_given(Space0, Declared, Earlier),
    append(Earlier, Examples, All),
    learn(Declared, All, Space).

%!  space_status(+Space, -Status) is det.
%
%   Status is `collapsed` if Space has no member, `converged` if it has one,
%   and `open` if it has more. Needs no count.

space_status(Space, Status) :-
    ask(Space, status(Found)),
    Status = Found.

%!  space_size(+Space, -Size) is det.
%!  space_size(+Space, -Size, +Options) is det.
%
%   Size is the exact number of hypotheses in Space, found without listing
%   them. Counting can be hard: with the option time_limit(Seconds), Size is
%   `unknown` if it takes longer. With a real-valued attribute it is 0 or `inf`.
%
%   ```
%   ?- examples_space([+[a, b, c], -[x, y, c]], _Space), space_size(_Space, Size).
%   Size = 6.
%   ```

space_size(Space, Size) :-
    space_size(Space, Size, []).

space_size(Space, Size, Options) :-
    option(time_limit(Seconds), Options, inf),
    ( within(Seconds, ask(Space, size(Found))) -> Size = Found ; Size = unknown ).

%!  space_specific(+Space, -Hypothesis) is nondet.
%!  space_specific(+Space, -Hypothesis, +Options) is nondet.
%
%   Hypothesis is a member of S: no member of Space is more specific. With the
%   option sample(true), an infinite S gives a member for each gap between numbers.
%
%   @error infinitely_many(specific, Name) if there are positives, but none with
%   a value for the real-valued attribute Name.

space_specific(Space, Hypothesis) :-
    ask(Space, specific(Hypothesis)).

space_specific(Space, Hypothesis, Options) :-
    (   option(sample(true), Options)
    ->  ask(Space, sample(Hypothesis))
    ;   space_specific(Space, Hypothesis)
    ).

%!  space_general(+Space, -Hypothesis) is nondet.
%
%   Hypothesis is a member of G: no member of Space is more general. Members
%   are found as they are asked for, so G may be of any size.
%
%   ```
%   ?- examples_space([+[a, b, c], -[x, y, c]], _Space), space_general(_Space, G).
%   G = [a, any(), any()] ;
%   G = [any(), b, any()].
%   ```

space_general(Space, Hypothesis) :-
    ask(Space, general(Hypothesis)).

%!  space_shortest(+Space, +Count, -Hypotheses, +Options) is det.
%
%   Hypotheses are the first Count members of G: those with the fewest
%   conditions, and of equals those on the earliest attributes. Options:
%
%     - time_limit(+Seconds)
%       After this long, give the shortest so far. By default there is no limit.
%     - optimal(-Boolean), complete(-Boolean)
%       Whether the search finished, and whether G has no other member.
%
%   ```
%   ?- examples_space([+[a, b, c], -[x, y, c], -[x, b, z]], _Space),
%      space_shortest(_Space, 1, Gs, [complete(All)]).
%   Gs = [[a, any(), any()]], All = false.
%   ```

space_shortest(Space, Count, Hypotheses, Options) :-
    must_be(nonneg, Count),
    option(time_limit(Seconds), Options, inf),
    ask(Space, shortest(Count, Seconds, listing(Found, Complete, Optimal))),
    Hypotheses = Found,
    option(complete(Complete), Options, Complete),
    report(Optimal, Optimal, Seconds, "there may be shorter members", Options).

% An answer that was cut short says so, one way or the other.
report(Finished, Optimal, Seconds, Doubt, Options) :-
    (   option(optimal(Asked), Options)
    ->  Asked = Optimal
    ;   Finished == true
    ->  true
    ;   print_message(warning, format("After ~w s ~w", [Seconds, Doubt]))
    ).

%!  space_bundles(+Space, -Factors) is nondet.
%
%   Gives G in bulk, each member once. Factors is none(), or a list of
%   factor(Conditions, Bundles), and a member takes a conjunction from each.
%   A condition is [Place|Rank]-Constraint, which sorts as ties are broken. A
%   bundle is Stem-Tips, two bitsets of Conditions, and stands for those of Stem
%   with any one of Tips. Bundles is a list of those or, for thousands at once,
%   crosswise(Stems, Tips): two lists with a bitset for each condition, in which
%   bit N says whether bundle N has it.
%
%   ```
%   ?- examples_space([+[a, b], -[x, y]], _Space), once(space_bundles(_Space, Factors)).
%   Factors = [factor([[1, 1, 1]-a, [2, 1, 1]-b], [0-3])].
%   ```

space_bundles(Space, Factors) :-
    ask(Space, bundles(Factors)).

%!  space_part(+Space, -Places, -Part) is nondet.
%
%   Part is the space of the attributes at Places, which no negative links to the
%   others. An instance's votes are the product of its votes in each part.

space_part(Space, Places, Part) :-
    ask_consistent(Space, part(Places, Part)).

%!  space_member(+Space, ?Hypothesis) is nondet.
%
%   Hypothesis is consistent with the examples of Space. What is bound in
%   Hypothesis narrows the search, and a ground one is only checked. Among terms,
%   and in the user's own language, all but a bare variable is only checked.
%
%   @error type_error(hypothesis, _) or domain_error(constraint, _) if it is malformed.
%   @error infinitely_many(members, Name) unless the constraint on each
%   real-valued attribute is given.

space_member(Space, Hypothesis) :-
    (   ground(Hypothesis)
    ->  once(ask(Space, members(Hypothesis)))
    ;   ask(Space, members(Hypothesis))
    ).

%!  space_covers(+Space, +Hypothesis, +Instance) is semidet.
%!  space_more_general(+Space, +General, +Specific) is semidet.
%
%   In the language of Space, Hypothesis must cover Instance; or General is at
%   least as general as Specific. They need not be members.
%
%   ```
%   ?- examples_space([+[a, b], -[x, y]], _Space), space_covers(_Space, [a, any()], [a, y]),
%      space_more_general(_Space, [a, any()], [a, b]).
%   true.
%   ```

space_covers(Space, Term, Instance) :-
    space_language(Space, Language),
    ask(Space, hypothesis(Term, Hypothesis)),
    ask(Space, instance(Instance)),
    \+ consistent(Language, -Instance, Hypothesis).

space_more_general(Space, Upper, Lower) :-
    space_language(Space, Language),
    ask(Space, hypothesis(Upper, General)),
    ask(Space, hypothesis(Lower, Specific)),
    more_general(Language, General, Specific).

%!  space_verdict(+Space, +Instance, -Verdict) is det.
%
%   Verdict is `positive` if every member of Space must cover Instance,
%   `negative` if none may, and else `unknown`. Needs no count. A value that no
%   example has counts as one of its attribute's, unless those were listed.
%
%   ```
%   ?- examples_space([+[a, b], -[x, y]], _Space), space_verdict(_Space, [a, y], Verdict).
%   Verdict = unknown.
%   ```
%
%   @error collapsed_space if Space has no member.

space_verdict(Space, Instance, Verdict) :-
    ask_consistent(Space, verdict(Instance, Found)),
    Verdict = Found.

%!  space_votes(+Space, +Instance, -Votes) is det.
%!  space_votes(+Space, +Instance, -Votes, +Options) is det.
%
%   Votes is the number of members of Space that must cover Instance, or
%   `none` if an attribute is a real number. Options are as for space_size/3.
%
%   @error collapsed_space if Space has no member.

space_votes(Space, Instance, Votes) :-
    space_votes(Space, Instance, Votes, []).

space_votes(Space, Instance, Votes, Options) :-
    option(time_limit(Seconds), Options, inf),
    (   within(Seconds, ask_consistent(Space, votes(Instance, Found)))
    ->  Votes = Found
    ;   Votes = unknown
    ).

%!  space_question(+Space, -Instance, -Votes) is semidet.
%!  space_question(+Space, -Instance, -Votes, +Options) is semidet.
%
%   Instance is the one to ask about next: its Votes are the nearest to half
%   of the size of Space. Fails if no instance splits Space. Options:
%
%     - pool(+Instances)
%       Choose from these, instead of building one from the known values.
%     - skip(+Instances)
%       Ask none of these.
%     - time_limit(+Seconds)
%       After this long, give the best so far; if nothing has been counted, Votes
%       is `unknown`. The default is 10.
%     - optimal(-Boolean)
%       Whether the search finished. If it did not and this option is absent,
%       a warning says so.
%     - voters(+Count)
%       Among clauses, split only so many of the shortest members.
%     - turn(+Count)
%       Gaps that have no end take turns by Count, by default the number of examples.
%
%   With a real-valued attribute, Instance halves a gap between S and G. Votes is
%   then `none`, and the question is never called optimal.
%
%   ```
%   ?- examples_space([+[a, b], -[x, y]], _Space), space_question(_Space, Instance, Votes).
%   Instance = [x, b], Votes = 1.
%   ```
%
%   @error collapsed_space if Space has no member.

space_question(Space, Instance, Votes) :-
    space_question(Space, Instance, Votes, []).

space_question(Space, Instance, Votes, Options) :-
    space_given(Space, _, Examples),
    length(Examples, Count),
    option(turn(Turn), Options, Count),
    option(time_limit(Seconds), Options, 10),
    once(ask_consistent(Space, question([turn(Turn), time_limit(Seconds)|Options], Question))),
    Question = question(Instance, Votes, Finished),
    ( Votes == none -> Optimal = false ; Optimal = Finished ),
    report(Finished, Optimal, Seconds, "this question may not be the best", Options).

%!  space_conflict(+Space, -Conflict) is semidet.
%!  space_conflict(+Space, -Conflict, +Options) is semidet.
%
%   Conflict is a list of Number-Example: examples that cannot all hold, none
%   of them spare. The last is the one at which Space collapsed, and the others
%   are as early as can be. Fails if it has not collapsed. With the option
%   earliest(false) any conflict will do, which among clauses is much quicker.
%
%   ```
%   ?- examples_space([+[a, b], +[a, c], +[a, d], -[a, e]], _Space),
%      space_conflict(_Space, Conflict).
%   Conflict = [1- +[a, b], 2- +[a, c], 4- -[a, e]].
%   ```

space_conflict(Space, Conflict) :-
    ask(Space, collapsed),
    conflict(Space, Found),
    Conflict = Found.

space_conflict(Space, Conflict, Options) :-
    (   option(earliest(false), Options),
        space_language(Space, vs_clauses:_)
    ->  any_conflict(Space, Found),
        Conflict = Found
    ;   space_conflict(Space, Conflict)
    ).

%!  space_step(+Space, -Step) is nondet.
%!  space_step(+Space, -Step, +Options) is nondet.
%
%   Step is step(Number, Example, S, G, Size, Candidates) for each example in
%   turn, by candidate elimination. S and G are sorted. A candidate is
%   candidate(Boundary, Hypothesis, Fate, Source). Boundary is `s` or `g`. Source
%   is the member that it would replace, or itself if it was struck. Fate is `kept`,
%   `covers_negative`, `misses_positive`, `not_above_s`, `not_below_g` or `redundant`.
%   Options:
%
%     - limit(+Count)
%       The most candidates that one example may have; by default 100,000.
%     - time_limit(+Seconds)
%       For each Size, as in space_size/3; by default 2. With 0, none is counted.
%       Size is `none` where the language cannot count.
%
%   @error resource_error(candidates) at an example that passes the limit.
%   @error infinitely_many(specific, Name) at a first positive that lacks a real number.

space_step(Space, Step) :-
    space_step(Space, Step, []).

space_step(Space, step(Number, Example, S, G, Size, Candidates), Options) :-
    option(limit(Limit), Options, 100_000),
    option(time_limit(Seconds), Options, 2),
    space_given(Space, _, Examples),
    space_language(Space, Language),
    (   integer(Number)
    ->  once(trace_step(Language, Examples, Limit, step(Number, Own, S0, G0, Found)))
    ;   trace_step(Language, Examples, Limit, step(Number, Own, S0, G0, Found))
    ),
    Example-Candidates = Own-Found,
    sorted_hypotheses(S0, S),
    sorted_hypotheses(G0, G),
    (   Seconds == 0
    ->  Size = unknown
    ;   length(Taught, Number),
        once(append(Taught, _, Examples)),
        relearn(Space, Taught, SoFar),
        catch(space_size(SoFar, Size, [time_limit(Seconds)]), error(uncountable(_), _), Size = none)
    ).

%!  find_s(:Examples, -Hypothesis) is multi.
%!  find_s(:Attributes, +Examples, -Hypothesis) is multi.
%
%   Hypothesis is a result of generalising none() as little as possible at
%   each positive. Negatives are ignored, so it may cover one.
%
%   ```
%   ?- find_s([+[small, red], -[small, green], +[small, blue]], Hypothesis).
%   Hypothesis = [small, any()].
%   ```

find_s(Module:Examples, Hypothesis) :-
    single(find_s, Module:inferred, Examples, Hypothesis).

find_s(Module:Attributes, Examples, Hypothesis) :-
    single(find_s, Module:attributes(Attributes), Examples, Hypothesis).

%!  dual_find_s(:Examples, -Hypothesis) is multi.
%!  dual_find_s(:Attributes, +Examples, -Hypothesis) is multi.
%
%   Hypothesis is a result of specialising the top as little as possible at
%   each negative. Positives are ignored, so it may miss one.

dual_find_s(Module:Examples, Hypothesis) :-
    single(dual_find_s, Module:inferred, Examples, Hypothesis).

dual_find_s(Module:Attributes, Examples, Hypothesis) :-
    single(dual_find_s, Module:attributes(Attributes), Examples, Hypothesis).

single(Algorithm, Declared, Examples, Hypothesis) :-
    declared_language(Declared, Examples, Language),
    follow(Algorithm, Language, Examples, Hypothesis).

%!  task_space(+Task, -Space) is det.
%!  task_space(+Task, -Space, +Options) is det.
%
%   Space holds the clauses that fit Task, a file with pos/1 and neg/1, any modes,
%   and a background, which is loaded into a module of its own. Task may also list
%   Role-File, with the roles `background`, `examples` (pos/1 and neg/1), and `pos`
%   and `neg` (a term for each example). For a background that is loaded already,
%   give examples_space/3 clauses(Declarations). Options:
%
%     - declarations(+List)
%       More modes, and settings such as max_body(4), which prevail over the task's.
%     - notes(-List)
%       Each assumed(Mode) and passed(Text) for what was passed over, else printed.
%     - examples(-Examples), bounds(-Pair), module(-Module)
%       The signed examples, MaxBody-MaxVars, and where the background is.

task_space(Task, Space) :-
    task_space(Task, Space, []).

task_space(Task, Space, Options) :-
    file_space(Task, Space, Options).

%!  induce(+Task) is det.
%!  induce(+Task, -Program) is semidet.
%!  induce(+Task, -Program, +Options) is semidet.
%
%   Program lists the shortest clause that fits Task or, if none does, the clauses
%   with the fewest literals that together do. Fails if there are none. Task is a
%   file or a space of clauses. induce/1 prints the program. The options
%   time_limit(+Seconds) and optimal(-Boolean) are as for space_shortest/4.
%
%   @error background_error(Goal, Fault) if Goal loops, throws or overflows.
%   @error resource_error(time) if the search is cut short before it has a program.

induce(Task) :-
    write_program(Task).

induce(Task, Program) :-
    induce(Task, Program, []).

induce(Task, Program, Options) :-
    option(time_limit(Seconds), Options, inf),
    task_program(Task, Seconds, Found, Finished),
    (   Found == none
    ->  Finished == false,
        complain(resource_error(time), "no program was found, but one may exist", [])
    ;   report(Finished, Finished, Seconds, "there may be a smaller program", Options),
        Program = Found
    ).

%!  space_reason(+Space, -Reason) is semidet.
%
%   Reason is why no clause fits the conflict of Space: `contradiction`, `head`,
%   `indistinguishable`, or bounds(MaxBody, MaxVars) within which one does. After
%   10 seconds it may be just `bounds`, or `unknown`. Fails if Space has not collapsed.

space_reason(Space, Reason) :-
    collapse_reason(Space, 10, Found),
    Reason = Found.

%!  space_reason(+Space, +Conflict, -Reason) is multi.
%
%   Reason is why no clause fits Conflict, from space_conflict/3. Each solution says
%   more than the one before, and there is no time limit.

space_reason(Space, Conflict, Reason) :-
    conflict_reason(Space, Conflict, Reason).

%!  space_sharing(+Space, :Goal) is semidet.
%
%   As once(Goal), but all that Goal asks about Space, a space of clauses, shares one
%   search and what that has found. The background must not change meanwhile.

space_sharing(Space, Goal) :-
    sharing(Space, Goal).

%!  taxonomy_edges(:Nodes, -Edges, -Complete) is det.
%
%   Edges are the pairs Specific-General of the calling module's taxonomy, where a
%   root is its own parent. Complete is `false` if its rules cannot be listed, and
%   Edges are then those that a walk up from Nodes meets.

taxonomy_edges(Module:Nodes, Edges, Complete) :-
    must_be(list, Nodes),
    known_edges(Module, Nodes, Edges, Complete).

%!  print_space(+Space) is det.
%!  print_space(+Space, +Options) is det.
%
%   Prints the status, the size and the boundaries of Space, or its conflict.
%   Options:
%
%     - show(+Count)
%       The most members of each boundary to print; by default 20.
%     - time_limit(+Seconds)
%       For the size, and for each boundary; by default 2.

print_space(Space) :-
    write_space(Space, []).

print_space(Space, Options) :-
    write_space(Space, Options).

%!  print_trace(+Space) is det.
%!  print_trace(+Space, +Options) is det.
%
%   Prints candidate elimination on the examples of Space: for each, the
%   candidates with their fates, then S, G and the size. Options are those of
%   space_step/3, and candidates(false) to leave the candidates out.

print_trace(Space) :-
    write_trace(Space, []).

print_trace(Space, Options) :-
    write_trace(Space, Options).
